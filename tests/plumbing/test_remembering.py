import weakref

import numpy as np

from nx_multiscale.plumbing.remembering import remembered


def test_a_result_is_kept_for_those_very_arguments_and_goes_with_them():
    doubled = remembered(lambda values, _: 2 * values)
    values = np.arange(3)
    result = weakref.ref(doubled(values, None))
    assert doubled(values, None) is result()
    assert doubled(values.copy(), None) is not result()
    del values
    assert result() is None
