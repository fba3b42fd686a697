#include "core/features/matrix_limits.h"

#include "core/base/text.h"

#include <utility>

namespace cutpoint {
namespace {

thread_local bool askingFirst = false;

double gigabytesOf(std::size_t rows, double terms) {
    return rows * terms * sizeof(float) / 1e9;
}

} // namespace

AskAboutLargeMatrices::AskAboutLargeMatrices(bool ask) : before_(std::exchange(askingFirst, ask)) {}

AskAboutLargeMatrices::~AskAboutLargeMatrices() {
    askingFirst = before_;
}

bool isLargeMatrix(std::size_t rows, double terms) {
    return gigabytesOf(rows, terms) > 1;
}

void refuseLargeMatrix(std::size_t rows, double terms, const Remedy& remedy) {
    constexpr double maxGigabytes = 4;
    const double gigabytes = gigabytesOf(rows, terms);
    if (gigabytes > maxGigabytes)
        throw InputError(
            Text::tr("%1 rows of %2 terms would need %3 GB of memory, and the limit is %4 GB. Use fewer "
                     "columns (features.columns) or a lower degree (features.degree).")
                .arg(formatCount(rows), formatNumber(terms), formatNumber(gigabytes, 2), formatNumber(maxGigabytes)),
            remedy);
    if (askingFirst && isLargeMatrix(rows, terms))
        throw InputError(
            Text::tr("%1 rows of %2 terms need at least %3 GB of memory, which may slow this computer "
                     "down. A lower degree needs less.")
                .arg(formatCount(rows), formatCount(static_cast<std::size_t>(terms)), formatNumber(gigabytes, 2)),
            Remedy{Text::tr("Train anyway"), AskAboutLargeMatrices::consentKey, true});
}

} // namespace cutpoint
