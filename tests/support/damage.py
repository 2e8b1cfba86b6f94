"""Seeded damage to a valid manifest."""

import copy
import json

from hypothesis import strategies as st

JUNK = st.sampled_from([None, "", "x", 0, -1, 2.5, True, [], [None], [{}], [[]], {}, {"x": None}])


def places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@st.composite
def damaged(draw, value):
    value = json.loads(json.dumps(value))
    for _ in range(draw(st.integers(1, 2))):
        owner, key = draw(st.sampled_from(list(places(value))))
        owner[key] = copy.deepcopy(draw(JUNK))
    return value
