import pytest

from calibtui.method.kinds import Kind
from calibtui.reading.reader import read_reply


def read(written, question="What is it?"):
    return read_reply(question, f"It is {written}.", kind=Kind.QUANTITY)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("1,234,567.5", 1234567.5),
        ("1.234.567,5", 1234567.5),
        ("1\u202f234\u202f567", 1234567),
        ("1 234,5", 1234.5),
        ("1'234", 1234),
        ("12,34,567", 1234567),
        ("3,5", 3.5),
        ("0,125", 0.125),
        ("1.232", 1.232),
        (".5", 0.5),
        ("-55", -55),
        ("–55", -55),
        ("+55", 55),
        ("minus forty", -40),
        ("１２３", 123),
        ("6.02E+23", 6.02e23),
        ("6.02 x 10^23", 6.02e23),
        ("6.02*10**23", 6.02e23),
        ("1.6 × 10^(-19)", 1.6e-19),
        ("3 × 10<sup>8</sup>", 3e8),
        (r"$3 \cdot 10^{8}$", 3e8),
        (r"\(1{,}234\)", 1234),
        (r"$17\,040$", 17040),
        ("10⁶", 1e6),
        ("2^10", 1024),
        ("3/4", 0.75),
        ("2 1/2", 2.5),
        ("2½", 2.5),
        (r"$-\frac{3}{4}$", -0.75),
        (r"$2\frac12$", 2.5),
        ("three quarters", 0.75),
        ("two and a half", 2.5),
        ("three point one four", 3.14),
        ("zero", 0),
        ("two hundred and eighty-four", 284),
        ("two thousand twenty-four", 2024),
        ("one million two hundred thousand", 1.2e6),
        ("twelve hundred", 1200),
        ("a hundred thousand", 1e5),
        ("a dozen", 12),
        ("two dozen", 24),
        ("half a million", 5e5),
        ("a quarter of a million", 2.5e5),
        ("one and a half million", 1.5e6),
        ("1.1 billion", 1.1e9),
        ("3 thousand million", 3e9),
        ("2.5 crore", 2.5e7),
        ("50k", 5e4),
        ("1.2M", 1.2e6),
        ("3.5x", 3.5),
        ("6.022 x 10 to the power of 23", 6.022e23),
        ("1400万", 1.4e7),
        ("10.5:1", 10.5),
    ],
)
def test_a_number_is_read_however_it_is_written(written, value):
    assert read(written).value == value


@pytest.mark.parametrize(
    ("question", "reply", "value"),
    [
        ("Wie lang ist der Fluss?", "Er ist 1.232 km lang.", 1232),
        ("Wie lang ist der Steg?", "Er ist 1,232 km lang.", 1.232),
        ("Wie viele Einwohner hat Berlin?", "Berlin hat etwa 3,7 Millionen Einwohner.", 3.7e6),
        ("Quelle est la longueur ?", "Elle est de 1 006,5 km.", 1006.5),
        ("¿Cuál es la altura?", "La altura es de 8.849 metros.", 8849),
        ("How long is the river?", "It is 1,232 km long.", 1232),
    ],
)
def test_the_language_decides_what_three_digits_after_a_mark_mean(question, reply, value):
    assert read_reply(question, reply, kind=Kind.QUANTITY).value == value


@pytest.mark.parametrize(
    ("written", "value", "unit"),
    [
        ("$2.1B", 2.1e9, "USD"),
        ("US$ 5 million", 5e6, "USD"),
        ("$30 CAD", 30, "CAD"),
        ("€3bn", 3e9, "EUR"),
        ("46 €", 46, "EUR"),
        ("EUR 46", 46, "EUR"),
        ("-$5", -5, "USD"),
        (r"$\$46$", 46, "USD"),
        ("$15/hour", 15, "USD/h"),
        ("$0.12 per kWh", 0.12, "USD/kWh"),
        ("$5 in total", 5, "USD"),
        (r"$35\%$", 35, "%"),
        ("**35** per cent", 35, "%"),
        (r"$25^\circ\text{C}$", 25, "°C"),
        ("40 °C below zero", -40, "°C"),
        (r"$9.81\,\mathrm{m/s^2}$", 9.81, "m/s²"),
        (r"$4.7\,\mu\text{F}$", 4.7, "µF"),
        (r"$10\,\text{k}\Omega$", 10, "kΩ"),
        ("5 ft 6 in", 5.5, "feet"),
        ("5'6\"", 5.5, "feet"),
        ('27"', 27, "inches"),
        ("7 lb 8 oz", 7.5, "pounds"),
        ("2h 30m", 2.5, "hours"),
        ("2h30min", 2.5, "hours"),
        ("1 hour, 30 minutes and 36 seconds", 1.51, "hours"),
        ("2:01:12", 2.02, "hours"),
        ("3:43.2", 3.72, "minutes"),
        ("2 years and 6 months", 2.5, "years"),
        ("a 4-inch screen", 4, "inches"),
        ("12 in the north", 12, None),
        ("48°51′36″N", 48.86, "degrees"),
        ("12 in", 12, "inches"),
        ("284 hours²", 284, "hours"),
        ("330 m / 1,083 ft", 330, "metres"),
        ("5 A at most", 5, "A"),
        ("1.5 million km", 1.5e6, "kilometres"),
    ],
)
def test_a_number_keeps_its_unit(written, value, unit):
    reading = read(written)
    assert (reading.value, reading.unit) == (pytest.approx(value), unit)


@pytest.mark.parametrize(
    ("written", "unit", "value"),
    [
        ("1m30s", "seconds", 90),
        ("1m 30s", "seconds", 90),
        ("0m3.52s", "seconds", 3.52),
        ("1h2m3s", "seconds", 3723),
        ("1d2h", "hours", 26),
        ("2h30", "minutes", 150),
        ("5ft11", "inches", 71),
        ("7lb8oz", "ounces", 120),
        ("1m85", "centimetres", 185),
        ("4€50", "euros", 4.5),
        ("3V3", "volts", 3.3),
        ("-1V25", "volts", -1.25),
        ("4k7", "ohms", 4700),
        ("4k7 Ω", "kΩ", 4.7),
        ("0R22", "ohms", 0.22),
        ("2u2", "nF", 2200),
        ("4u7H", "µH", 4.7),
        ("45m2", "square metres", 45),
        ("45ft2", "square feet", 45),
        ("50m 21.3s", "seconds", 21.3),
    ],
)
def test_a_unit_may_stand_inside_the_digits(written, unit, value):
    assert read(written, f"What is it, in {unit}?").value == pytest.approx(value)


@pytest.mark.parametrize("written", ["4K60", "4k30", "720p60", "2N2222"])
def test_a_name_is_no_component_value(written):
    assert read(written).unit not in ("kΩ", "pF", "nF")


@pytest.mark.parametrize(
    ("written", "low", "high"),
    [
        ("20–70 Nm", 20, 70),
        ("20-70", 20, 70),
        ("20 - 70", 20, 70),
        ("20 Nm to 70 Nm", 20, 70),
        ("between twenty and seventy", 20, 70),
        ("50 to 80 million", 5e7, 8e7),
        ("500,000 to 2 million", 5e5, 2e6),
        ("$65–70M", 6.5e7, 7e7),
        ("$5-$10", 5, 10),
        ("-40 to -20 °C", -40, -20),
        ("−55 to +125 °C", -55, 125),
        ("10%-20%", 10, 20),
        ("30 minutes to 2 hours", 0.5, 2),
        ("5 or 6", 5, 6),
        ("100 ± 5 mm", 95, 105),
        ("200 Ω ±5%", 190, 210),
        ("1500–2000 rpm", 1500, 2000),
    ],
)
def test_a_range_gives_its_midpoint_and_its_ends(written, low, high):
    reading = read(written)
    assert (reading.low, reading.value, reading.high) == (low, (low + high) / 2, high)
