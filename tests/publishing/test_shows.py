"""The show: what a host may type and upload, and how it is stored."""

import io
import itertools

import pytest
from PIL import Image, ImageDraw

from core import colours, limits
from core.errors import InputError
from core.publishing import logos, shows
from core.publishing.shows import Listing
from core.publishing.store import Store
from core.show import Show, note_of, show_of
from tests.publishing import samples_3

RED = (255, 0, 0, 255)
BLUE = (0, 0, 255, 255)
SVG = b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"></svg>'


def encoded(picture, format="PNG", **options):
    file = io.BytesIO()
    picture.save(file, format, **options)
    return file.getvalue()


def disc(colour):
    """On a transparent ground, with wide margins."""
    picture = Image.new("RGBA", (300, 200))
    ImageDraw.Draw(picture).ellipse((100, 50, 199, 149), colour)
    return encoded(picture)


def pixels(logo):
    return Image.open(io.BytesIO(logo.png))


@pytest.fixture
def store(tmp_path):
    return Store(f"sqlite:///{tmp_path}/events.db")


def test_a_photograph_is_turned_upright_reduced_and_stripped():
    photograph = Image.new("RGB", (3000, 1000), "red")
    photograph.paste("blue", (1500, 0, 3000, 1000))
    exif = Image.Exif()
    exif[0x0112] = 6  # Turn it clockwise.
    exif[0x013B] = "The photographer"
    logo = logos.from_upload(encoded(photograph, "JPEG", exif=exif) + b"<script>")
    assert (logo.width, logo.height) == (53, 160)
    assert pixels(logo).getpixel((25, 10)) == pytest.approx(RED, abs=3)
    assert b"photographer" not in logo.png
    assert b"<script>" not in logo.png


def test_transparency_stays_and_empty_margins_go():
    logo = logos.from_upload(disc("red"))
    assert (logo.width, logo.height) == (100, 100)
    assert (pixels(logo).getpixel((0, 0))[3], pixels(logo).getpixel((50, 50))) == (0, RED)


@pytest.mark.parametrize("format", ["GIF", "PNG", "WEBP"])
def test_an_animation_gives_its_first_frame(format):
    first, second = (Image.new("RGBA", (40, 20), colour) for colour in (RED, BLUE))
    still = pixels(logos.from_upload(encoded(first, format, save_all=True, append_images=[second], lossless=True)))
    assert (still.n_frames, still.getpixel((5, 5))) == (1, RED)


def test_sixteen_bits_of_grey_stay_grey():
    logo = logos.from_upload(encoded(Image.new("I;16", (9, 9), 0x4000)))
    assert pixels(logo).getpixel((4, 4)) == (64, 64, 64, 255)


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        (lambda: SVG, "an SVG drawing"),
        (lambda: b"", "no PNG, JPEG"),
        (lambda: disc("red")[:200], "damaged"),
        (lambda: encoded(Image.new("RGB", (9, 9)), "TIFF"), "no PNG, JPEG"),
        (lambda: encoded(Image.new("RGBA", (9, 9))), "wholly transparent"),
        (lambda: encoded(Image.new("1", (4001, 4000))), "over 16 million pixels"),
        (lambda: encoded(Image.new("1", (14000, 14000))), "over 16 million pixels"),
        (lambda: bytes(limits.LOGO_BYTES + 1), "over 10 MB"),
    ],
)
def test_an_unusable_logo_is_refused_with_the_reason(file, reason):
    with pytest.raises(InputError, match=reason):
        logos.from_upload(file())


@pytest.mark.parametrize(
    ("drawn", "colour", "plate"),
    [
        ("black", "#101030", "#ffffff"),
        ("white", "#ffee88", "#15181b"),
        ("white", "#101030", "#101030"),
        ("#c00000", "#c00000", "#ffffff"),
    ],
)
def test_a_logo_gets_a_plate_only_where_it_would_be_lost(drawn, colour, plate):
    assert Show("Chess", colour, logo=logos.from_upload(disc(drawn))).plate == plate


def test_text_is_readable_on_any_colour_and_in_any_colour():
    assert colours.contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.005)
    for channels in itertools.product(range(0, 256, 51), repeat=3):
        colour = f"#{bytes(channels).hex()}"
        assert colours.contrast(Show("Chess", colour).ink, colour) >= 4.5
        for paper in ("#f1ede2", "#23282d"):
            shade = colours.readable(colour, paper)
            assert colours.contrast(shade, paper) >= 4.5
            assert shade == colour or colours.contrast(colour, paper) < 4.5


def test_what_is_typed_is_tidied():
    assert show_of(" Late\n\u202eCheck ", "F80", "www.example.org/pod") == Show(
        "Late Check", "#ff8800", "https://www.example.org/pod"
    )
    with pytest.raises(InputError, match="141 characters in the note"):
        note_of("x" * 141)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ((" ",), "needs a name"),
        (("x" * 81,), "81 characters"),
        (("Chess", "red;}"), "not a colour"),
        (("Chess", "", "javascript:alert(1)"), "not a web address"),
        (("Chess", "", "javascript://example.org/%0Aalert(1)"), "not a web address"),
        (("Chess", "", "host@example.org"), "not a web address"),
        (("Chess", "", "my show"), "not a web address"),
    ],
)
def test_what_cannot_be_used_is_refused(typed, reason):
    with pytest.raises(InputError, match=reason):
        show_of(*typed)


def test_a_show_is_stored_and_leaves_no_old_logo_behind(store):
    assert shows.load(store) is None
    for colour in ("red", "blue", "blue"):
        show = show_of("Chess", "#123456", "example.org", logos.from_upload(disc(colour)))
        shows.save(store, show)
        assert shows.load(store) == show
        assert len(store.facts("logo")) == 1
    store.set_fact(f"logo {show.logo.tag}", "damaged")
    assert shows.load(store) == show_of("Chess", "#123456", "example.org")
    shows.save(store, None)
    assert (shows.load(store), store.facts("logo")) == (None, {})


def test_version_3_is_read_as_it_was_written(store):
    store.set_fact("show", samples_3.FORMS["show"])
    store.set_fact("listing 00", samples_3.FORMS["listing"])
    store.set_fact("listing 01", "damaged")
    assert shows.load(store) == Show("Chess", "#123456", "https://example.org")
    assert shows.listings(store) == {"cup": Listing("Live at 7.", is_hidden=True)}


def test_the_longest_names_have_notes_of_their_own(store):
    first, second = ("a" * 39 + last for last in "12")
    shows.save_listing(store, first, Listing("One"))
    shows.save_listing(store, second, Listing("Two"))
    assert max(map(len, store.facts(""))) <= 40
    shows.save_listing(store, first, Listing())
    assert shows.listings(store) == {second: Listing("Two")}
