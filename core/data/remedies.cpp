#include "core/data/remedies.h"

#include "core/base/text.h"
#include "core/experiment/data_source.h"
#include "core/experiment/keys.h"

namespace cutpoint::remedies {

Remedy chooseLabel() {
    return {Text::tr("Choose the label"), keys::labelColumn};
}

Remedy choosePositiveClass() {
    return {Text::tr("Choose the positive class"), keys::labelPositive};
}

Remedy chooseClasses() {
    return {Text::tr("Choose the classes"), keys::labelClasses};
}

Remedy chooseFeatures() {
    return {Text::tr("Choose the features"), keys::featuresColumns};
}

Remedy shuffleRows() {
    return {Text::tr("Shuffle the rows"), keys::validationShuffle, true};
}

Remedy countRowsOnce() {
    return {Text::tr("Count each row once"), keys::dataCounts, noCounts};
}

} // namespace cutpoint::remedies
