#include "core/families/linear/separating_terms.h"

#include "core/base/text.h"
#include "core/families/linear/overlap.h"
#include "core/families/linear/solvers/separation.h"
#include "core/features/bound_input.h"
#include "core/features/products.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// The reference level counts too, though it has no term.
QStringList levelsThatLackAClass(const BoundInput& bound, const LabelledRows& rows) {
    const Input& input = *bound.input;
    std::vector<std::vector<bool>> seen(input.levels.size(), std::vector<bool>(rows.classes.classCount()));
    for (std::size_t position = 0; position < rows.rows.size(); ++position)
        if (const int level = bound.levelAt(rows.rows[position]); level >= 0)
            seen[level][rows.classes[position]] = true;
    QStringList names;
    for (int level = 0; level < input.levels.size(); ++level)
        if (std::ranges::count(seen[level], false) > 0)
            names << factorName(input, level);
    return names;
}

/// The terms that have no finite estimate. None where that is all of them, or too slow to find out.
QStringList termsThatSeparateTogether(const TrainingSet& set, const Job& job) {
    constexpr std::size_t maxTerms = 200;
    const std::size_t count = set.x.columns;
    if (count > maxTerms || set.rows.classes.classCount() > 2)
        return {};
    const Overlap overlap(set.encoder, set.rows, set.encoder.encode(*set.rows.table, set.rows.rows, job), job);
    QStringList names;
    for (std::size_t term = 0; term < count && !overlap.isEmpty(); ++term)
        if (!overlap.determines(Vector::Unit(count + 1, term)))
            names << set.encoder.terms[term].name;
    return names;
}

} // namespace

QStringList termsThatSeparateAlone(const TrainingSet& set, const Job& job) {
    QStringList names;
    for (const BoundInput& bound : bindInputs(set.encoder, *set.rows.table))
        if (bound.input->isCategory())
            names << levelsThatLackAClass(bound, set.rows);
    const int classes = set.rows.classes.classCount();
    for (int id = classes == 2 ? 1 : 0; id < classes; ++id) {
        const std::vector<ColumnSpread> spreads =
            columnSpreads(set.x, set.rows.classes.againstRest(id), [&job] { job.checkpoint(); });
        for (const std::size_t column : columnsThatSeparate(set.x, spreads))
            if (const Term& term = set.encoder.terms[column]; !set.encoder.inputs[term.inputs.front()].isCategory())
                names << term.name;
    }
    names.removeDuplicates();
    return names;
}

QString separationCause(const TrainingSet& set, const Job& job) {
    if (const QStringList alone = termsThatSeparateAlone(set, job); !alone.isEmpty())
        return Text::tr("Some training rows are separated perfectly by %1").arg(quotedList(alone));
    if (const QStringList together = termsThatSeparateTogether(set, job); !together.isEmpty())
        return Text::tr("Some training rows are separated perfectly by %1 together").arg(quotedList(together));
    return Text::tr("The features together separate the training classes perfectly");
}

} // namespace cutpoint
