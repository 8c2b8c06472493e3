"""Regenerates the track record. It fits nothing: each event gets the forecast that a host would get for its date.

Those tied first share the title where the rules or the play-off's games are unknown. The corpus's Swisses lack byes,
forfeits and games against the unrated, so some scores are too low, and a forfeit shows a round early, as an absence.
"""

import argparse
import re
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from decimal import Decimal
from pathlib import Path

import msgspec
import pandas as pd

from core.odds.models.fitted import vintages
from core.tournament import Tournament
from core.track_record.record import STORED, ChanceOf, Coverage, Publisher, Target, TrackRecord, log_losses

from .corpus import corpus_path
from .finished_events import finished_events
from .track_record import scoring
from .track_record.published import Publication, snapshot, sole_winner
from .track_record.replay import replay

# The corpus's number for each event that `published_forecasts.csv` names.
_PUBLISHED_EVENTS = {
    "Norway Chess 2015": 3226,
    "Dortmund 2015": 3234,
    "Sinquefield Cup 2015": 3287,
    "Candidates 2016": 3446,
    "Candidates 2020": 4840,
    "Candidates 2022": 5242,
    "Candidates 2024": 5772,
    "Candidates 2024 Women": 5773,
    "Candidates 2026": 5990,
    "Candidates 2026 Women": 5991,
}
_GITHUB_FILE = re.compile(r"(?P<repository>[\w.-]+/[\w.-]+)(@(?P<commit>\w+))?:(?P<path>\S+)")


def link(source: str) -> str:
    """A source is an address, perhaps with a remark after it, or `owner/repository@commit:path`."""
    if file := _GITHUB_FILE.fullmatch(source):
        return f"https://github.com/{file['repository']}/blob/{file['commit'] or 'HEAD'}/{file['path']}"
    return source.split()[0]


def _publications(rows: pd.DataFrame) -> Iterator[Publication]:
    for _, own in rows.groupby([rows["after_round"].astype(int), "measure"]):
        first = own.iloc[0]
        chances = dict(zip(own["player"], map(Decimal, own["chance"]), strict=True))
        yield Publication(int(first["after_round"]), ChanceOf(first["measure"]), chances, link(first["source"]))


def forecasters(events: Mapping[int | str, Tournament]) -> Iterator[Publisher]:
    rows = pd.read_csv(corpus_path("data/corpus/published_forecasts.csv"), dtype=str)
    for name, own in rows.groupby("forecaster"):
        covered = []
        left_out = 0
        for title, number in _PUBLISHED_EVENTS.items():
            publications = list(_publications(own[own["event"] == title]))
            event = events.get(number)
            compared = [snapshot(event, publication) for publication in publications] if event else []
            snapshots = list(filter(None, compared))
            left_out += len(publications) - len(snapshots)
            if event and snapshots:
                covered.append(Coverage(title, event.labels[sole_winner(event)], snapshots))
        if covered:
            yield Publisher(str(name), covered, left_out)


def _report(record: TrackRecord) -> None:
    for subject, results in record.results.items():
        for group, comparison in results.groups.items():
            print(f"{subject}, {group}: {comparison.events} events, {comparison.forecasts:,} forecasts")
            for rival, scores in comparison.scores.items():
                behind, low, high = scores.behind_fitted
                print(f"  {rival:14} {scores.log_loss.value:.4f}, behind by {behind:+.4f} ({low:+.4f} to {high:+.4f})")
    for forecaster in record.published:
        print(forecaster.name, log_losses(forecaster.events))
        for coverage in forecaster.events:
            print(f"  {coverage.event}", log_losses([coverage]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="replay only one event in N, as a trial")
    parser.add_argument("--output", type=Path, help="where to write; only a full run is stored by default")
    options = parser.parse_args()

    first_vintage = min(vintages())
    events = {key: event for key, event in finished_events().items() if event.date and event.date >= first_vintage}
    largest_first = sorted(events.values(), key=lambda event: -len(event.games))  # So that no core is left idle.
    with ProcessPoolExecutor() as executor:
        replays = list(executor.map(replay, largest_first[options.every - 1 :: options.every]))
    years = [each.date.year for each in replays]
    record = TrackRecord(
        first_year=min(years),
        last_year=max(years),
        results={subject: scoring.results(replays, subject) for subject in Target},
        published=list(forecasters(events)),
    )
    if output := options.output or (STORED if options.every == 1 else None):
        output.write_bytes(msgspec.json.encode(record) + b"\n")
    _report(record)


if __name__ == "__main__":
    main()
