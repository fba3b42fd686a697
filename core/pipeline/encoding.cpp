#include "core/pipeline/encoding.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/experiment/keys.h"
#include "core/families/list.h"
#include "core/features/leakage.h"
#include "core/features/redundancy.h"
#include "core/model/file_units.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace cutpoint {
namespace {

/// The median distance from the median, of the values that are not at it.
double typicalDistance(const Input& input, const LabelledRows& rows) {
    Buffer<double> distances = rows.table->column(input.column).values(rows.rows);
    for (double& value : distances) {
        const double distance = std::abs(input.prepared(value) - input.stored.centre);
        value = distance > 0 ? distance : std::numeric_limits<double>::quiet_NaN();
    }
    return quantile(std::move(distances), 0.5);
}

/// Trees need order alone, and they compare floats. One far outlier would drag the mean away, or blow up the
/// deviation, and so round all other values into one.
void scaleByMedians(Encoder& encoder, const LabelledRows& rows) {
    constexpr double doubtfulDeviation = 1e15;
    for (Input& input : encoder.inputs) {
        if (input.stored.spread > doubtfulDeviation)
            input.stored.spread = std::min(input.stored.spread, typicalDistance(input, rows));
        input.scale = input.stored;
    }
}

void noteLeakage(Encoded& encoded, const LabelledRows& rows) {
    const QStringList separating = separatingColumns(encoded.encoder, rows);
    if (!separating.isEmpty())
        encoded.warnings.push_back({warning_codes::leakage,
                                    Text::tr("One column alone separates the training classes: %1. If it is the label "
                                             "in another form, or known only afterwards, leave it out.")
                                        .arg(quotedList(separating)),
                                    Remedy{Text::tr("Choose the features"), keys::featuresColumns}});
}

void noteRedundant(Encoded& encoded, const QStringList& names) {
    if (!names.isEmpty())
        encoded.warnings.push_back(
            {warning_codes::redundantColumn,
             Text::tr("Set aside, as exact combinations of other terms: %1.").arg(quotedList(names))});
}

} // namespace

EncodingPlan::EncodingPlan(const Recipe& recipe) : settings(recipe.features), input(familyOf(recipe).input(recipe)) {
    if (settings.missing == MissingPolicy::Auto && !input.marksMissing)
        settings.missing = MissingPolicy::Impute;
}

EncodedPtr encodeTraining(const LabelledRows& rows, const QStringList& features, const EncodingPlan& plan,
                          const Job& job) {
    const auto encoded = std::make_shared<Encoded>(Encoded{.plan = plan, .x = {.rows = rows.rows.size()}});
    if (!plan.input.usesFeatures())
        return encoded;
    encoded->encoder =
        learnEncoder(*rows.table, rows.rows, features, plan.settings, job, encoded->warnings, plan.input.everyLevel);
    if (!plan.input.scaled && !hasProducts(encoded->encoder))
        scaleByMedians(encoded->encoder, rows);
    noteLeakage(*encoded, rows);
    encoded->x = encoded->encoder.encode(*rows.table, rows.rows, job);
    if (plan.input.fullRank)
        noteRedundant(*encoded, setAsideRedundant(encoded->encoder, encoded->x, *rows.table, rows.rows, job));
    return encoded;
}

} // namespace cutpoint
