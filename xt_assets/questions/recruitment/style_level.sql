-- Square roots keep a star's long tail in one rating from outweighing all the rest.
if(is_signed, value, sqrt(abs(value)))
