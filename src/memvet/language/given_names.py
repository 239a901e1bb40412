"""Common given names in Latin letters. A name that is not here is still known by how it is used."""

_GIVEN_NAMES = frozenset(
    """aaron abdul adam adrian ahmed aisha alan albert alex alexander alexis ali alice alicia alison amanda amir
    amit amy ana andre andrea andrew andy angela anil anita ann anna anne anthony antonio arjun arthur
    ashley barbara ben benjamin beth betty bill bob brad brandon brenda brian bruce bruno carl carla
    carlos carmen carol caroline catherine charles charlie charlotte chen chloe chris christina christine
    christopher cindy claire clara colin craig cynthia dan dana daniel daniela danny dave david deborah
    deepak denise dennis derek diana diane diego dmitri donald donna doug dylan ed eduardo edward elena
    elizabeth ella ellen emily emma eric erica erik erin ethan eva evan fatima felix fernando fiona
    francesca frank fred gabriel gary george gina gloria grace greg hana hannah hans harry hassan heather
    helen henry hiroshi holly hugo ian igor ines ingrid irene isaac isabel isabella ivan jack jackie jacob
    jake james jamie jan jane janet jason javier jean jeff jen jennifer jenny jeremy jerry jess jessica
    jill jim jin joan joanna joe joel john jon jonas jonathan jordan jorge jose joseph josh joshua juan
    judy julia julian julie justin karen karim karl kate katherine kathy katie keith kelly ken kenji kevin
    kim kumar kyle lara larry lars laura lauren leah lee lena leo leon lewis li liam lily lin linda lisa
    liu liz lucas lucy luis luke lynn maggie manuel marc marco marcus margaret maria marie mario mark
    marta martha martin mary matt matthew maya megan mei melissa mia michael michelle miguel mike mohamed
    mohammed molly monica muhammad nadia nancy naomi natalia natalie nathan neha neil nick nicole nikhil
    nina noah nora oliver olga olivia omar oscar owen pablo pam patricia patrick paul paula pedro pete
    peter phil philip pierre pooja priya rachel rafael rahul raj ravi rebecca ricardo richard rick rita
    rob robert roberto roger rohan ron rosa rose roy ruth ryan sally sam samantha samuel sandra sanjay
    sara sarah scott sean sergei sharon simon sofia sophia sophie stefan stephanie stephen steve steven
    sue susan tanya ted teresa thomas tim tina toby todd tom tomas tony tyler vanessa victor victoria
    vikram vincent wang wei wendy william wu yang yuki yusuf zach zhang zhao zoe""".split()  # noqa: SIM905
)


def has_a_given_name(name: str) -> bool:
    return name.split()[0].lower() in _GIVEN_NAMES
