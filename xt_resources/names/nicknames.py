"""The short forms of first names."""

import re

# A form that only cuts a name short, as Ben or Matty do, needs no line here.
_SAME_NAME = """
alexander alejandro alessandro alex sasha sandro
andrew andy drew
anthony antony antonio tony toni
charles charlie
david dave
edward eddie ted ned
enrique kike quique
francesc cesc xesc
francisco paco pancho kiko isco curro xisco
henry harry
ignacio nacho
jacob jake
james jim jimmy jamie
jesus suso chus chucho
john jack johnny jonny
jonathan jonny johnny
jose pepe ze
joseph joe joey
konstantinos kostas
manuel manolo manu nolito
michael mike mick mikey
mohamed mohammed muhammad muhammed mohammad mo
nicholas nicolas nick nicky
richard rick ricky
robert bob bobby
stephen steven steve stevie
thomas tom tommy
william bill billy
"""
_LINES = [set(line.split()) for line in _SAME_NAME.strip().splitlines()]
_FORMS = {name: set().union(*(line for line in _LINES if name in line)) for each in _LINES for name in each}
_ENDING = re.compile(r"(z?inho|ito|ie|y|i)$")


def is_nickname(one: str, other: str) -> bool:
    """Tell whether either of two words in lower case is a short form of the other, as Fabinho is of Fabio."""
    if other in _FORMS.get(one, ()):
        return True
    if one[:3] != other[:3]:
        return False
    for short, long in ((one, other), (other, one)):
        stem = _ENDING.sub("", short)
        stems = {short} if stem == short else {stem, re.sub(r"(.)\1$", r"\1", stem), re.sub("qu$", "c", stem)}
        if any(len(each) >= 3 and long.startswith(each) for each in stems):
            return True
    return False
