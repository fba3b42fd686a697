#include "core/trees/growth.h"

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/experiment/keys.h"

namespace cutpoint {

void DepthGuard::refuse() {
    throw InputError(Text::tr("The trees grow thousands of levels deep, because each feature marks only a "
                              "few rows. Limit their depth, or use logistic regression."),
                     Remedy{Text::tr("Limit the depth to 100"), keys::modelMaxDepth, 100});
}

} // namespace cutpoint
