from tournaments.formats.elimination import Consolation, DoubleElimination, Knockout
from tournaments.formats.format import Format
from tournaments.formats.groups import Groups
from tournaments.formats.lives import Lives
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.swiss import Swiss

FORMATS: dict[str, type[Format]] = {
    "knockout": Knockout,
    "consolation": Consolation,
    "double_elimination": DoubleElimination,
    "swiss": Swiss,
    "lives": Lives,
    "round_robin": RoundRobin,
    "groups": Groups,
}
