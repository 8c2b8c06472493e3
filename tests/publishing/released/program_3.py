"""A program that uses what the third release added, as the manual promises it."""

import datetime

from core.odds import Settings, forecast
from core.readers import Options, read_tournament
from core.sources import Source
from core.tournament import PRESETS, dumps, loads, preset

LEAGUE = """Date,Round,White,Black,Result,WhiteElo,BlackElo,WhiteTeam,BlackTeam
2020-03-01,1,Ada,Cy,1-0,2000,1800,Oaks,Pines
2020-03-01,1,Di,Ben,1/2-1/2,1700,1900,Pines,Oaks
2020-03-02,2,Cy,Eve,1-0,1800,1600,Pines,Yews
2020-03-02,2,Flo,Di,0-1,1500,1700,Yews,Pines
2020-03-03,3,Eve,Ada,*,1600,2000,Yews,Oaks
2020-03-03,3,Ben,Flo,*,1900,1500,Oaks,Yews
"""

source = Source.from_text(LEAGUE)
then = Options(today=datetime.date(2020, 3, 3), answers=())
league = read_tournament([source], then).tournament
assert sorted(league.labels) == ["Oaks", "Pines", "Yews"]
assert loads(dumps(league)) == league

odds = forecast(league, Settings(simulations=2000, seed=1))
assert not odds.over and league.labels[odds.order[0]] == "Oaks"

assert "grand-chess-tour" in PRESETS and preset("grand-chess-tour").name == "grand-chess-tour"
