"""The numbers that selection rests on, each with its reason. `python benchmarks ablation` shows what they are worth.

A life is a length in ln γ, and d is the graph's dimension.
"""

# The scan spends no further runs on a partition that gains less than this share of its cost, so noise is quick.
NEAR_MISS = 0.6

# A community survives in its best match from this Jaccard index up. Lower, and a cut that drifts lives on.
SAME_FROM = 0.75

# The communities of a continuum live about 2/d, in every dimension from 1 to 30. Only life beyond that counts.
USUAL_LIFE = 2.0

# Of the many cuts of a continuum, the luckiest has a confirmed life of up to about 2.3/d^1.2: the upper edge of what
# the neighbour graphs of noise reach. `python benchmarks accuracy` counts how often it is passed.
LUCKY_LIFE, LUCK_FALLS = 2.3, 1.2

# From this dimension up, a run can end far from the best partition, as in a random graph with faint groups.
HARD_DIMENSION = 4.0

# Standing is discounted by these powers of a partition's modularity, and of the share of its gain that is beyond
# chance. Real graphs have many scales of nearly equal life; this passes over those that only trim off some
# whiskers, and those so fine that they cost nearly all that they gain. Both powers are fitted, not derived.
BULK_POWER, SURENESS_POWER = 0.5, 2

# The share of a life that independent runs must confirm. It takes over where d is too high for the bar above
# to bite, as in a matrix of correlations.
LEAST_CONFIRMED = 0.4

# A run that gains less than this share of what the best partition gains has failed, and is no witness against it.
FAILED_RUN = 0.5

# The agreement from which a scale is robust, and the confidence from which a community is.
ROBUST = 0.9

# Two scales must be less alike, by this much of the adjusted Rand index, than each is with its own witnesses.
DISTINCT = 0.2

# The share of the modularity that a scale must hold in communities which no other scale has.
LEAST_NEW = 0.1

# Below this adjusted Rand index with its nested version, a partition cuts across another.
NESTED = 0.5

# The share of their life that runs must confirm before communities of several resolutions are put together.
FIRM = 0.8

# More than anyone reads. It is seldom reached.
MAX_SCALES = 6

# A weight that fewer links reach than one for so many nodes is no pattern of the graph, and is capped.
NODES_PER_OUTLIER = 20

# The lightest links, up to this share of the weight, do not count as steps when the dimension is measured.
LIGHT_SHARE = 0.1

# A clique has no dispersion, but near one a few missing links would count for too much.
LEAST_DISPERSION = 0.25
