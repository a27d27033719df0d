"""Names for stars and planets, put together from syllables."""

from collections.abc import Iterable, Iterator
from random import Random

STEMS = """
    Ald Alv Amb Ard Ash Aur Av Bal Bel Bor Brann Bry Cael Cald Carr Cass Cer Cor Cyr Dal Del Dorn Drav Dun Eld Ell Emb
    Eph Esk Ev Fal Fenn Ferr Fyr Gal Garr Glen Gorm Hal Hav Hel Hesp Hurn Il Indr Ish Ith Iv Jar Jess Jor Kal Kess Kest
    Korv Kyr Lan Leth Lir Lorn Lum Lys Mar Mel Mir Morv Myr Nar Nem Ner Nov Nyx Ob Od Oph Orr Osk Pal Pell Phar Pyr
    Quell Quor Rav Rhen Riv Rov Sab Sar Sel Sev Sol Syl Tal Tarn Teth Thal Tor Tyr Ul Umb Urs Val Var Vel Vesp Vor
    Wend Wyr Xan Yar Yl Zal Zeph Zor
""".split()  # noqa: SIM905
ENDINGS = """
    a ada ae agon aia ak ane ara aris ath ax ea een eia el ene eon era eron esh essa eth eus ia ian ica iel ika ion
    ira is ith ium ix o oa odan on ona ora os oth ova ule um une ura us ya yne yon ys
""".split()  # noqa: SIM905
MIDDLES = ("al", "ar", "ed", "el", "em", "en", "er", "ev", "il", "im", "in", "ol", "om", "or", "ov", "ul")


def fresh_names(chance: Random, *, taken: Iterable[str] = ()) -> Iterator[str]:
    """Names that differ from each other and from those taken. No stem repeats until all have been used."""
    used = {name.casefold() for name in taken}
    while True:
        for stem in chance.sample(STEMS, len(STEMS)):
            ending = chance.choice([each for each in ENDINGS if "y" not in each or "y" not in stem.lower()])
            name = stem + ending
            while name.casefold() in used:
                stem += chance.choice(MIDDLES)
                name = stem + ending
            used.add(name.casefold())
            yield name
