#include "core/base/problem.h"

#include "core/base/text.h"

namespace cutpoint {

InputError currentProblem() {
    try {
        throw;
    } catch (const InputError& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return InputError(Text::tr("There is not enough memory for this. Use fewer rows or features, or close other "
                                   "programs."));
    } catch (const std::exception& error) {
        return InputError(Text::tr("Cutpoint met an internal error: %1").arg(QString::fromUtf8(error.what())));
    }
}

} // namespace cutpoint
