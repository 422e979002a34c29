"""The content of each chart that is both a picture and on a page: what is shown, its size, its order and its label.

These functions take frames, so that one match, a whole season and a user's own actions go by the same rules. Rows come
in the order in which they are drawn. A picture or a page chooses only colours, lengths and where a label fits.
"""
