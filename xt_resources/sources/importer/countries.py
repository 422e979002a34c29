"""The countries that a folder of leagues may be named after."""

_NAMES = """
afghanistan albania algeria andorra angola argentina armenia australia austria azerbaijan bahrain bangladesh
barbados belarus belgium belize benin bermuda bhutan bolivia bosnia bosnia-and-herzegovina bosnia-herzegovina
botswana brasil brazil bulgaria burkina-faso burundi cambodia cameroon canada chile china colombia congo
costa-rica cote-d-ivoire croatia cuba cyprus czech-republic czechia denmark dominican-republic dr-congo
ecuador egypt el-salvador england estonia eswatini ethiopia faroe-islands fiji finland france gabon gambia
georgia germany ghana gibraltar greece guatemala guinea haiti honduras hong-kong hungary iceland india
indonesia iran iraq ireland israel italy ivory-coast jamaica japan jordan kazakhstan kenya korea kosovo kuwait
kyrgyzstan laos latvia lebanon lesotho liberia libya lithuania luxembourg malawi malaysia maldives mali malta
mauritania mexico moldova mongolia montenegro morocco mozambique myanmar namibia nepal netherlands new-zealand
nicaragua niger nigeria north-macedonia northern-ireland norway oman osterreich pakistan palestine panama
paraguay peru philippines poland portugal qatar republic-of-ireland romania russia rwanda san-marino
saudi-arabia scotland senegal serbia sierra-leone singapore slovakia slovenia somalia south-africa south-korea
spain sri-lanka sudan sweden switzerland syria taiwan tajikistan tanzania thailand togo trinidad-and-tobago
tunisia turkey turkiye turkmenistan uae uganda ukraine united-arab-emirates united-states uruguay usa
uzbekistan venezuela vietnam wales yemen zambia zimbabwe
"""
COUNTRIES = frozenset(_NAMES.split())
