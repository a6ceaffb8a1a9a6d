"""A model trained by Bochner. It needs only NumPy: the model file is embedded at the end.

predict(rows) gives each row's class or value, and scores(rows) its scores. If the model was calibrated,
probabilities(rows) gives a column for each of CLASSES. For a regression, interval(rows, level=0.9) gives
the lower and upper ends of each row's prediction interval. `rows` is a table with the
columns in COLUMNS, unscaled: an array or list of rows, a list of dicts, a dict of columns or a DataFrame.
None, NaN and the training file's marks are missing values. A date is text such as "2024-01-31 14:30" or, in the
training file's order, "31/01/2024"; or a date, a datetime, a datetime64, or a number of years such as 2024.5. A time
without a zone is UTC. A number is in the unit that the training file showed: 39.5 or "39.5%", and not 0.395. As text it may
have that unit, thousands marks and an accountant's brackets. Text that cannot be read raises ValueError, which says
what is wanted. A category that training lacked counts as none of them, with a warning.

This file is yours to use, change and share without restriction.
"""

import base64
import datetime
import io
import json
import math
import re
import unicodedata
import warnings

import numpy as np

_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)\b")
_QUARTER = re.compile(r"(\d{4})[- ]?Q([1-4])")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)[T ](\d\d):?(\d\d):?(\d\d)")
_CLOCK = re.compile(r"(-?)(\d+):(\d\d)(?::(\d\d(?:\.\d+)?))?(?: ?([AaPp])[Mm])?")
_TRUTHS = dict.fromkeys(("true", "t", "yes", "y", "1", "1.0"), True) | dict.fromkeys(("false", "f", "no", "n", "0", "0.0"), False)
_DATE = re.compile(r"(\d{4})[-/](\d\d?)(?:[-/](\d\d?)(?:[T ](\d\d):(\d\d)(?::([\d.]+))? ?(?:Z|([-+])(\d\d):?(\d\d)?)?)?)?")


def predict(rows):
    if _CALIBRATION:
        found = probabilities(rows)
        return CLASSES[found.argmax(axis=1) if len(CLASSES) > 2 else (found[:, 1] >= _CALIBRATION["threshold"]).astype(int)]
    found = scores(rows)
    if CLASSES is None:
        return found[:, 0]
    return CLASSES[found.argmax(axis=1) if found.shape[1] > 1 else (found[:, 0] > 0).astype(int)]


def probabilities(rows):
    if not _CALIBRATION:
        raise ValueError("This model has no probabilities. Train it with --probabilities.")
    found = scores(rows)
    logits = _CALIBRATION["slope"] * found + _CALIBRATION["bend"] * np.maximum(found - _CALIBRATION["knot"], 0) + _CALIBRATION["biases"]
    if len(CLASSES) == 2:
        logits = np.column_stack([np.zeros(len(logits)), logits])
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def interval(rows: object, level: float = 0.9) -> tuple[np.ndarray, np.ndarray]:
    """The arrays (lower, upper). An interval widens with the model's usual miss at that prediction, and beyond the inputs' ranges."""
    if not _manifest.get("intervals"):
        raise ValueError("This model has no intervals. Only a regression with enough rows has them.")
    levels, lows, highs = _arrays["interval_quantiles"].T
    if not 0 < level <= levels[-1] + 1e-9:
        raise ValueError(f"The level is {level}, but this model's rows allow only levels from 0 to {math.floor(1000 * levels[-1]) / 1000}.")
    predicted = predict(rows)
    excess = np.zeros(len(predicted))
    for spec, column, (low, high) in zip(_inputs, _columns_of(rows), _arrays["input_ranges"]):
        if high > low:
            excess = np.fmax(excess, np.abs((_numbers(spec, column) - low) / (high - low) - 0.5) - 0.75)
    size = np.interp(predicted, *_arrays["interval_spread"].T) + _manifest["intervals"]["growth"] * excess
    least = np.minimum(predicted, 0) if _manifest["intervals"]["never_negative"] else -np.inf
    k = np.searchsorted(levels + 1e-9, level)
    return np.maximum(predicted + lows[k] * size, least), predicted + highs[k] * size


def scores(rows):
    """[rows, 1] for regression and for two classes, where it is positive for the second; else [rows, classes]."""
    columns = [(_positions if spec["role"] == "category" else _number_inputs)(spec, column) for spec, column in zip(_inputs, _columns_of(rows))]
    score, width = _FORMS[_manifest["map"]["form"]]()
    step = max(1, 2_000_000 // (width + len(_arrays["scaling"]) + _arrays["offsets"].size))
    blocks = []
    for begin in range(0, max(len(columns[0]), 1), step):
        x = _encode([column[begin : begin + step] for column in columns])
        sums = score(x) + _linear(x) + _arrays["offsets"]
        blocks.append(_vote(sums) if _manifest["pairwise"] else sums)
    found = np.concatenate(blocks)
    if _manifest["target"].get("log_shift") is not None:
        found = np.exp(np.minimum(found, 300)) - _manifest["target"]["log_shift"]
    return np.maximum(found, 0) if _manifest["target"].get("never_negative") else found


def _columns_of(rows):
    if isinstance(rows, (list, tuple)) and rows and isinstance(rows[0], dict):
        rows = {name: [row.get(name) for row in rows] for name in set().union(*rows)}
    if hasattr(rows, "keys"):
        keys = {str(key): key for key in rows.keys()}
        missing = [name for name in COLUMNS if name not in keys]
        if not missing:
            return [_column(rows[keys[name]]) for name in COLUMNS]
        if isinstance(rows, dict) or _manifest["training_file"]["header"] and all(isinstance(key, str) for key in rows.keys()):
            raise ValueError(f"The rows lack the column {missing[0]!r}.")
    table = rows if isinstance(rows, np.ndarray) else np.asarray(rows, dtype=object)
    if table.shape == (0,):
        table = table.reshape(0, len(COLUMNS))
    if table.ndim != 2 or table.shape[1] != len(COLUMNS):
        raise ValueError(f"Rows of {len(COLUMNS)} columns are needed, but their shape is {table.shape}.")
    return list(table.T)


def _column(values):
    return values if isinstance(values, np.ndarray) else np.asarray(values, dtype=object)


def _year_first(spec, text):
    if quarter := _QUARTER.fullmatch(text):
        return f"{quarter[1]}-{3 * int(quarter[2]) - 2}"
    if not (found := _YEAR_LAST.match(text)) or "date_order" not in spec:
        return text
    year, month, day = (found[1 + spec["date_order"].index(part)] for part in "ymd")
    last = spec.get("last_year", 2068)
    return f"{year if len(year) == 4 else last - (last - int(year)) % 100}-{month}-{day}{text[found.end():]}"


def _years(spec, value, local=False):
    """1970, and then one for each 365.2425 days, in UTC or by the `local` clock. Whatever is not a date is returned as it is."""
    if isinstance(value, str):
        value = _year_first(spec, value.strip())
    if isinstance(value, str) and (found := _DATE.fullmatch(_COMPACT.sub(r"\1-\2-\3T\4:\5:\6", value.strip()))):
        year, month, day, hour, minute, second, sign, zone_hours, zone_minutes = found.groups()
        ahead = 0 if local else (-1 if sign == "-" else 1) * (60 * int(zone_hours or 0) + int(zone_minutes or 0))
        value = datetime.datetime(int(year), int(month), int(day or 1)) + datetime.timedelta(
            hours=int(hour or 0), minutes=int(minute or 0) - ahead, seconds=float(second or 0))
    if not isinstance(value, (datetime.date, np.datetime64)):
        return value
    if value != value:
        return np.nan
    if getattr(value, "tzinfo", None):
        value = value.replace(tzinfo=None) - (0 if local else 1) * value.utcoffset()
    return 1970 + np.datetime64(value, "ms").astype(np.int64) / 1000 / (365.2425 * 86400)


def _calendar(years: np.ndarray) -> dict[str, np.ndarray]:
    """Each date's place in the day, week, month and year."""
    known = (years > 1) & (years < 9999)
    seconds = np.round((np.where(known, years, 1970) - 1970) * (365.2425 * 86400)).astype(np.int64)
    day = seconds // 86400
    month = day.astype("M8[D]").astype("M8[M]")
    first, following = (start.astype("M8[D]").astype(np.int64) for start in (month, month + np.timedelta64(1, "M")))
    parts = {"hour": seconds % 86400 / 3600, "weekday": (day + 3) % 7, "day of month": day - first + 1,
             "days left in month": following - day - 1, "month": month.astype(np.int64) % 12 + 1 + (day - first) / 31}
    return {name: np.where(known, part, np.nan) for name, part in parts.items()}


def _number_inputs(spec: dict, column: np.ndarray) -> np.ndarray:
    """The column's numbers, then a flag for the missing ones and the parts of the calendar, if the model has those."""
    inputs = [_numbers(spec, column)]
    if spec.get("missing"):
        inputs.append(np.isnan(inputs[0]))
    if "calendar" in spec:
        parts = _calendar(_numbers(spec, column, local=True))
        inputs += [parts[name] for name in spec["calendar"]]
    return np.column_stack(inputs)


def _encode(columns):
    parts = [np.equal.outer(column, np.arange(len(spec["categories"]) + spec["missing"])) if spec["role"] == "category" else column
             for spec, column in zip(_inputs, columns)]
    x = np.column_stack(parts).astype(float)
    median, warp, shift, scale = _arrays["scaling"].T
    x = np.where(np.isnan(x), median, x)
    x = np.where(warp == 1, np.arcsinh(x), x)
    if "knots" in _arrays:
        knots = np.split(_arrays["knots"], np.cumsum(_arrays["knot_counts"]).astype(int))
        for m in np.flatnonzero(warp == 2):
            x[:, m] = np.interp(x[:, m], *knots[m].T)
    return (x - shift) / scale


def _marks(spec):
    """The texts that stand for a missing value in the column, and those of them that are numbers."""
    texts = {"", *_manifest["reading"]["marks"], *spec.get("marks", [])}
    return texts, [number for number in map(_plain_number, texts) if number is not None]


def _plain_number(text):
    return float(text) if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", text) else None


def _is_absent(value):
    return value is None or not isinstance(value, str) and str(value) in ("nan", "<NA>", "NaT")


def _numbers(spec, column, local=False):
    texts, numbers = _marks(spec)

    def number(value):
        if _is_absent(value) or isinstance(value, str) and value.strip() in texts:
            return np.nan
        if spec.get("type") == "dates":
            value = np.nan if str(value)[:10] in texts else _years(spec, value, local)
        if isinstance(value, (datetime.time, datetime.timedelta, np.timedelta64)):
            return _number_in(spec, str(value)) if isinstance(value, datetime.time) else np.timedelta64(value) / np.timedelta64(1, "h")
        return _number_in(spec, value) if isinstance(value, str) else value

    values = column.astype(float) if column.dtype.kind in "biuf" else np.array([number(value) for value in column], dtype=float)
    values[np.isin(values, numbers)] = np.nan
    if spec.get("type") == "dates":
        compact = values > 1e7  # Such as 20240131.
        values[compact] = [_years(spec, f"{day // 10000:.0f}-{day // 100 % 100:.0f}-{day % 100:.0f}") for day in values[compact]]
    if np.isinf(values).any():
        raise ValueError(f"The column {spec['name']!r} has an infinite value.")
    if spec.get("unit") == "%" and not any(isinstance(value, str) for value in column):
        _require_per_cent(spec, np.abs(values[~np.isnan(values)]))
    return values


def _require_per_cent(spec, sizes):
    """A spreadsheet stores 39.5% as 0.395, and so does a table that was read from one."""
    before = _inputs[: _inputs.index(spec)]
    typical = abs(_arrays["scaling"][sum((len(c["categories"]) if c["role"] == "category" else 1) + c.get("missing", 0) + len(c.get("calendar", ()))
                                         for c in before), 0])
    if len(sizes) and 0 < np.median(sizes) <= 1.5 < typical and typical > 10 * np.median(sizes):
        raise ValueError(f"The column {spec['name']!r} seems to hold fractions, where training had percentages such as {typical:g}%. "
                         "Multiply it by 100, or give text with %.")


def _number_in(spec, given):
    unit = spec.get("unit", "")
    text = given.strip().replace("−", "-")
    if unit == "h:mm" and (clock := _CLOCK.fullmatch(text)):
        sign, hours, minutes, seconds, half = clock.groups()
        if spec.get("minutes_first") and seconds is None:
            hours, minutes, seconds = 0, hours, minutes
        hours = int(hours) % 12 + (12 if half in "Pp" else 0) if half else int(hours)
        return (-1 if sign else 1) * (hours + int(minutes) / 60 + float(seconds or 0) / 3600)
    if text.casefold() in ("true", "false"):
        return _TRUTHS[text.casefold()]
    if unit and text.split() == [unit, "-"]:
        return 0
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    file = _manifest["training_file"]
    comma = spec.get("thousands") == "point" or "thousands" not in spec and (file["decimal_comma"] or file["separator"] == ";") and not file["decimal_point"]
    text = re.sub(r"[\s'’]", "", text.replace(unit, ""))
    if re.fullmatch(r"[-+]?\d{1,3}(\.\d{3})+(,\d+)?" if comma else r"[-+]?\d{1,3}(,\d\d)*(,\d{3})+(\.\d+)?", text):
        text = text.replace("." if comma else ",", "")
    number = _plain_number(text.replace(",", ".") if comma else text)
    if number is None:
        wanted = 'a date such as "2024-01-31 14:30"' if spec.get("type") == "dates" else f"a number in {unit}" if unit else "a number"
        raise ValueError(f"The column {spec['name']!r} has {given!r}, but wants {wanted}, or None for a missing value.")
    return number


def _positions(spec, column):
    """Each row's category. The position after the last is for a missing value, and −1 for an unseen one."""
    known = spec["categories"]
    texts, numbers = _marks(spec)

    def key(text):
        if spec["by_value"] and _plain_number(text) is not None:
            return _plain_number(text)
        return text.casefold() if spec["any_case"] or text.casefold() in ("true", "false") else text

    by_spelling = {name: i for i, name in enumerate(known)}
    by_key = {key(name): i for i, name in reversed(list(enumerate(known)))}
    by_truth = {_TRUTHS.get(name.casefold()): i for i, name in enumerate(known)}
    by_truth = by_truth if len(known) == 2 and set(by_truth) == {False, True} else {}
    unpadded = [name.lstrip("0") if name.isdigit() else None for name in known]

    def position(text):
        if text not in by_spelling and (text in texts or _plain_number(text) in numbers):
            return len(known)
        found = by_spelling.get(text, by_key.get(key(text), by_truth.get(_TRUTHS.get(text.casefold()))))
        return found if found is not None else unpadded.index(text) if unpadded.count(text) == 1 else -1

    def text_of(value):
        whole = isinstance(value, (float, np.floating)) and float(value).is_integer()
        return "" if _is_absent(value) else unicodedata.normalize("NFC", str(int(value) if whole else value).strip())

    cells = [text_of(value) for value in column]
    positions = {text: position(text) for text in set(cells)}
    # Among 200 categories or more, rare and unseen ones share a fallback that the model has learned.
    if len(known) < 200 and (unseen := sorted(text for text in positions if positions[text] < 0)):
        fault = f"The column {spec['name']!r} has {unseen[:8]}, which training lacked. It had {known[:8]}."
        if sum(positions[text] < 0 for text in cells) > 1 and all(i in (-1, len(known)) for i in positions.values()):
            raise ValueError(f"{fault} Write the values as training did, or give None to go without the column.")
        warnings.warn(fault, stacklevel=2)
    return np.array([positions[text] for text in cells], dtype=int)


def _wave_pairs():
    frequencies, weights = _arrays["frequencies"], _arrays["weights"]

    def score(x):
        angles = 2 * np.pi * (x @ frequencies % 1)
        return (np.cos(angles) @ weights[0::2] + np.sin(angles) @ weights[1::2]) * np.sqrt(2 / len(weights))

    return score, len(weights)


def _shifted_waves():
    frequencies, weights = _arrays["frequencies"], _arrays["weights"]

    def score(x):
        return np.cos(2 * np.pi * ((x @ frequencies + _arrays["phases"]) % 1)) @ weights * np.sqrt(2 / len(weights))

    return score, len(weights)


def _grids():
    ends = np.cumsum(_arrays["cells"][:, 0]).astype(int)
    grids = []
    for begin, end in zip([0, *ends], ends):
        order = begin + np.argsort(_arrays["keys"][begin:end, 0])
        grids.append((_arrays["keys"][order, 0], _arrays["weights"][order]))

    def score(x):
        sums = 0
        for g, (known, weights) in enumerate(grids):
            cells = np.floor(x * _arrays["inverse_pitches"][:, g] - _arrays["shifts"][:, g])
            keys = np.clip(cells, -(2.0**62), 2.0**62).astype(np.int64).astype(np.uint64) @ _arrays["multipliers"][:, g]
            at = np.searchsorted(known, keys) % len(known)
            sums = sums + weights[at] * (known[at] == keys)[:, None]
        return sums / np.sqrt(len(grids))

    return score, 0


def _neurons():
    weights = _arrays["weights"]
    return lambda x: np.maximum(x @ _arrays["directions"] + _arrays["biases"], 0) @ weights * np.sqrt(2 / len(weights)), len(weights)


def _products():
    weights = _arrays["weights"]

    def score(x):
        degree = _arrays["biases"].size // len(weights)
        factors = (x @ _arrays["directions"] + _arrays["biases"]).reshape(len(x), degree, len(weights))
        return factors.prod(axis=1) @ weights / np.sqrt(len(weights))

    return score, _arrays["biases"].size


def _linear(x):
    """The share of a sum's linear terms."""
    if len(_ON_INPUTS) == 0:
        return 0
    return _SUM["slope"] * x @ _ON_INPUTS[:-1] + _SUM["bias"] * _ON_INPUTS[-1]


def _filled_centres():
    counts = _arrays["centres_counts"].ravel().astype(int)
    centres = np.repeat(_arrays["centres_background"], len(counts), axis=0)
    centres[np.repeat(np.arange(len(counts)), counts), _arrays["centres_inputs"].ravel()] += _arrays["centres_differences"].ravel()
    return centres


def _centres():
    centres = _arrays["centres"] if "centres" in _arrays else _filled_centres()

    def score(x):
        kernel = sum(term["amplitude"] ** 2 * _term(term, x, centres) for term in _manifest["map"]["terms"])
        return _decisions(kernel) if _manifest["pairwise"] else kernel @ _arrays["weights"]

    return score, 16 * len(centres)


def _decisions(kernel: np.ndarray) -> np.ndarray:
    """The decision between each pair of classes. A support vector has a weight against each class but its own."""
    own = _arrays["support_classes"].ravel()
    against = np.stack([kernel[:, own == c] @ _arrays["weights"][own == c] for c in range(len(CLASSES))], axis=1)
    a, b = np.triu_indices(len(CLASSES), 1)
    return against[:, a, b] + against[:, b, a]


def _term(term, x, centres):
    length = term["length_scale"]
    if term.get("directed"):
        directions = _arrays["kernel_directions"]
        x, centres = (rows * directions if len(directions) == 1 else rows @ directions for rows in (x, centres))
    differences = (np.subtract.outer(x[:, m], centres[:, m]) for m in range(x.shape[1]))
    if "recipe" in term:
        return _by_recipe(term["recipe"], (d / length for d in differences))
    if term["shape"] == "periodic":
        return np.exp(-sum(2 * (np.sin(np.pi * d / term["period"]) / length) ** 2 + (d / term.get("decay", np.inf)) ** 2 / 2 for d in differences))
    if term["shape"] == "wave":
        return math.prod(np.exp(-((d / length) ** 2) / 2) * np.cos(2 * np.pi * d / term["period"]) for d in differences)
    u, v = (np.column_stack([rows / length, np.ones(len(rows))]) for rows in (x, centres))
    if term["shape"] in ("linear", "polynomial"):
        return (u @ v.T) ** int(term.get("degree", 1))
    norms = np.outer(np.linalg.norm(u, axis=1), np.linalg.norm(v, axis=1))
    cosine = np.clip(u @ v.T / norms, -1, 1)
    return norms * (np.sqrt(1 - cosine**2) + np.arccos(-cosine) * cosine) / np.pi


def _by_recipe(recipe, differences):
    v, fold = {
        "sum-of-squares": (0, lambda v, d: v + d * d),
        "sum-of-magnitudes": (0, lambda v, d: v + np.abs(d)),
        "product-of-cauchies": (1, lambda v, d: v / (1 + d * d)),
        "product-of-hats": (1, lambda v, d: v * np.maximum(0, 1 - np.abs(d))),
    }[recipe["fold"]]
    for d in differences:
        v = fold(v, d * recipe["scale"])
    if recipe["decay"] == "exponential":
        return np.exp(-v)
    if recipe["decay"] == "of-root":
        return (1 + recipe["linear"] * np.sqrt(v) + recipe["quadratic"] * v) * np.exp(-np.sqrt(v))
    return _follow(recipe["formula"], v) if recipe["decay"] == "formula" else v


def _follow(steps, v):
    """A formula in postfix order, whose steps are numbers, "v", and the names of NumPy functions."""
    stack = []
    for step in steps:
        if step == "v" or not isinstance(step, str):
            stack.append(v if step == "v" else step)
        else:
            function = getattr(np, step)
            stack[-function.nin :] = [function(*stack[-function.nin :])]
    return stack.pop()


def _vote(decisions):
    """A class's score is its worst decision against another, raised above 0 if it wins most pairs."""
    worst = np.full((len(decisions), len(CLASSES)), np.inf)
    votes = np.zeros(worst.shape, int)
    for for_b, a, b in zip(decisions.T, *np.triu_indices(len(CLASSES), 1)):
        worst[:, a], worst[:, b] = np.minimum(worst[:, a], -for_b), np.minimum(worst[:, b], for_b)
        votes[:, a] += for_b < 0
        votes[:, b] += for_b >= 0
    winners = np.arange(len(worst)), votes.argmax(axis=1)
    worst[winners] = np.maximum(worst[winners], 1e-9)
    return worst


def _labels(names):
    """Whole numbers if that is how all are written, else text."""
    whole = all(name.isascii() and name.removeprefix("-").isdigit() and str(int(name)) == name for name in names)
    return np.array([int(name) for name in names] if whole else names)


_FORMS = {"wave-pairs": _wave_pairs, "shifted-waves": _shifted_waves, "grids": _grids, "centres": _centres,
          "neurons": _neurons, "products": _products, "none": lambda: (lambda x: 0, 0)}

_arrays = dict(np.load(io.BytesIO(base64.b64decode("""
@MODEL@
"""))))
_manifest = json.loads(_arrays.pop("manifest.json"))
_inputs = [column for column in _manifest["columns"] if column["role"] in ("number", "category")]
_SUM = _manifest["map"].get("sum")
_factors = _arrays.get("factors", np.ones((0 if _SUM else len(_arrays["weights"]), 1)))
_ON_INPUTS = _arrays["weights"][len(_factors) :]
_arrays["weights"] = _factors * _arrays["weights"][: len(_factors)]
_CALIBRATION = _manifest["calibration"]

COLUMNS = [column["name"] for column in _inputs]
CLASSES = _labels(_manifest["target"]["classes"]) if _manifest["target"]["classes"] else None
