#include "core/pipeline/prepared.h"

#include "core/base/text.h"
#include "core/experiment/keys.h"

#include <algorithm>
#include <iterator>

namespace cutpoint {

Prepared::Prepared(std::shared_ptr<const Dataset> dataset, EncodedPtr encoded, const Job& job)
    : data(std::move(dataset)), train(std::move(encoded)) {
    warnings = data->warnings;
    warnings.insert(warnings.end(), train->warnings.begin(), train->warnings.end());
    if (!train->plan.input.usesFeatures())
        return;
    const Encoder& encoder = train->encoder;
    // Only here: a fold or a sample that misses a rare value is fitted with the intercept alone.
    if (encoder.terms.empty())
        throw InputError(Text::tr("There is no feature to learn from: the training rows are constant or empty in %1. "
                                  "Choose other columns (features.columns).")
                             .arg(quotedList(data->features)),
                         Remedy{Text::tr("Choose the features"), keys::featuresColumns});
    trainMatrix = MatrixPtr(train, &train->x);
    trainProbe = makeProbe(encoder, data->train, Subset::Train, probeSize(encoder), job, trainMatrix);
    const bool hasTestFile = data->test && data->test->table != data->train.table;
    Rows rows = data->train.rows;
    if (data->test && !hasTestFile)
        rows.insert(rows.end(), data->test->rows.begin(), data->test->rows.end());
    std::ranges::copy(encoder.warningsFor(*data->train.table, rows), std::back_inserter(warnings));
    if (const std::optional<LabelledRows>& test = data->test) {
        testMatrix = std::make_shared<DesignMatrix>(encoder.encode(*test->table, test->rows, job));
        testProbe = makeProbe(encoder, *test, Subset::Test, probeSize(encoder), job, testMatrix);
        if (hasTestFile)
            addWarningsAbout(Text::tr("Held-out rows"), encoder.warningsFor(*test->table, test->rows), warnings);
    }
}

void addWarningsAbout(const QString& rows, const Warnings& added, Warnings& warnings) {
    for (const Warning& warning : added)
        warnings.push_back({warning.code, Text::tr("%1. %2").arg(rows, warning.message), warning.remedy});
}

} // namespace cutpoint
