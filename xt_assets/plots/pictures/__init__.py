"""Each module here draws one kind of picture, or a few alike, from a question's answer."""
