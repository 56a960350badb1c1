"""Hypothesis strategies for data that is nearly right."""

import copy

from hypothesis import strategies as st

_SCALARS = (
    st.none()
    | st.booleans()
    | st.integers(-5, 120)
    | st.sampled_from([2**40, 1.5, "", "h", "s", "b4", "95", "K", "over", "\x1b[2J", "\u202e"])
)
VALUES = st.recursive(
    _SCALARS,
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["type", "seq", "seat"]), inner)
    ),
    max_leaves=6,
)


def _slots(holder):
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        if key != "discards":  # A long list of nothing but cards would get most of the attention.
            yield holder, key
            if isinstance(holder[key], dict | list):
                yield from _slots(holder[key])


@st.composite
def mangled(draw, original):
    """A copy in which one value, at any depth, is changed or missing."""
    changed = copy.deepcopy(original)
    slots = list(_slots(changed))
    holder, key = slots[draw(st.randoms(use_true_random=True)).randrange(len(slots))]
    if draw(st.integers(0, 5)):
        holder[key] = draw(_SCALARS | VALUES)
    else:
        del holder[key]
    return changed
