#include "core/features/matrix_limits.h"

#include "core/base/text.h"

namespace cutpoint {

void refuseLargeMatrix(std::size_t rows, double terms, const Remedy& remedy) {
    constexpr double mostGigabytes = 4;
    const double gigabytes = rows * terms * sizeof(float) / 1e9;
    if (gigabytes > mostGigabytes)
        throw InputError(
            Text::tr("%1 rows of %2 terms would need %3 GB of memory, and the limit is %4 GB. Use fewer "
                     "columns (features.columns) or a lower degree (features.degree).")
                .arg(formatCount(rows), formatNumber(terms), formatNumber(gigabytes, 2), formatNumber(mostGigabytes)),
            remedy);
}

} // namespace cutpoint
