// One line for each family: the function, in the family's own folder, that describes it.
FAMILY(logisticFamily)
FAMILY(svmFamily)
FAMILY(treeFamily)
FAMILY(forestFamily)
FAMILY(boostingFamily)
FAMILY(networkFamily)
FAMILY(baselineFamily)
FAMILY(scoresFamily)
