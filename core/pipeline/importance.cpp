#include "core/pipeline/importance.h"

#include "core/base/text.h"
#include "core/data/gathered.h"
#include "core/experiment/keys.h"
#include "core/model/log_odds.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// One model's held-out rows, in a matrix whose columns can be replaced and put back.
class ShuffledRows {
public:
    ShuffledRows(const Fit& fit, LabelledRows rows, const Job& job)
        : fit_(fit), rows_(std::move(rows)), job_(job), encoder_(fit.encoder) {
        encoder_.sparse = false;
        x_ = encoder_.encode(*rows_.table, rows_.rows, job);
        for (std::size_t term = 0; term < encoder_.terms.size(); ++term)
            for (const int input : encoder_.terms[term].inputs)
                if (auto& terms = termsOf_[encoder_.inputs[input].column]; terms.empty() || terms.back() != term)
                    terms.push_back(term);
    }

    const LabelledRows& rows() const { return rows_; }

    /// With the column's cells taken from the `donors`, one for each row.
    ScoreMatrix scoresWith(const QString& column, RowSpan donors, ScoreScale scale) {
        replace(column, donors);
        ScoreMatrix scores = score(fit_, x_, job_);
        replace(column, rows_.rows);
        return rescaled(std::move(scores), fit_.scale, scale);
    }

private:
    /// Encodes the terms of one column again, with its cells taken from other rows.
    void replace(const QString& column, RowSpan from) {
        const std::vector<std::size_t> terms = termsOf_.value(column);
        const Encoder part = encoder_.keeping(terms);
        std::vector<Column> columns;
        columns.reserve(part.inputs.size());
        for (const Input& input : part.inputs)
            columns.push_back(gathered(rows_.table->column(input.column), input.column == column ? from : rows_.rows));
        const Table table(std::move(columns), from.size());
        const DesignMatrix fresh = part.encode(table, table.allRows(), job_);
        const auto& cells = std::get<DenseRows<float>>(fresh.storage);
        for (std::size_t cell = 0; cell < fresh.exact.size(); ++cell)
            x_.exact[cell / terms.size() * x_.columns + terms[cell % terms.size()]] = fresh.exact[cell];
        const auto copyInto = [&]<class T>(DenseRows<T>& matrix) {
            for (std::size_t row = 0; row < from.size(); ++row)
                for (std::size_t index = 0; index < terms.size(); ++index)
                    matrix.row(row)[terms[index]] = static_cast<T>(cells.row(row)[index]);
        };
        if (auto* bytes = std::get_if<DenseRows<std::uint8_t>>(&x_.storage))
            copyInto(*bytes);
        else
            copyInto(std::get<DenseRows<float>>(x_.storage));
    }

    const Fit& fit_;
    LabelledRows rows_;
    const Job& job_;
    Encoder encoder_;
    DesignMatrix x_;
    QHash<QString, std::vector<std::size_t>> termsOf_;
};

/// Every column or, of very many, those with the largest weights or importances.
QStringList columnsToShuffle(const Fit& fit) {
    const Encoder& encoder = fit.encoder;
    const LinearModel* linear = fit.model->linear();
    const std::span<const double> sizes = linear ? std::span(linear->weights) : fit.model->importances();
    if (encoder.inputs.size() <= 1000 || sizes.empty())
        return encoder.columns();
    std::vector<std::pair<double, QString>> ranked;
    ranked.reserve(encoder.inputs.size());
    for (const Input& input : encoder.inputs)
        ranked.emplace_back(0, input.column);
    for (std::size_t term = 0; term < sizes.size(); ++term)
        ranked[encoder.terms[term].inputs.front()].first -= std::abs(sizes[term]);
    std::ranges::sort(ranked);
    QStringList columns;
    for (const auto& [size, column] : std::span(ranked).first(100))
        columns << column;
    return columns;
}

std::vector<ShuffledRows> heldOutParts(const Run& run, const Job& job) {
    const std::size_t maxRows = std::clamp<std::size_t>(1'000'000 / run.fit->encoder.terms.size(), 500, 10'000);
    const std::vector<Fold> folds = run.folds.empty() ? std::vector<Fold>{{run.test, run.fit}} : run.folds;
    std::vector<ShuffledRows> parts;
    for (const Fold& fold : folds) {
        const LabelledRows rows = fold.test->labelled();
        parts.emplace_back(*fold.fit, rows.at(samplePositions(rows.classes, maxRows / folds.size() + 2)), job);
    }
    return parts;
}

} // namespace

Importances permutationImportance(const Run& run, const Job& job) {
    if (run.fit->encoder.terms.empty())
        throw InputError(Text::tr("This model uses no features, so none can be important."));
    if (!run.test || !run.test->rocAuc())
        throw InputError(Text::tr("Permutation importance needs held-out rows of both classes."),
                         Remedy{Text::tr("Choose the validation"), keys::validationKind});
    std::vector<ShuffledRows> parts = heldOutParts(run, job);
    Rows rows;
    ClassIds classes;
    for (const ShuffledRows& part : parts) {
        rows.insert(rows.end(), part.rows().rows.begin(), part.rows().rows.end());
        classes.append(part.rows().classes);
    }
    const auto aucShuffling = [&](const QString& column, int repeat) {
        // Across the folds: within a fold of one row, or of one group, a shuffle would change nothing.
        Rows donors = rows;
        Random(run.recipe.seed).stream(repeat).stream(0).shuffle(donors);
        ScoreMatrix pooled;
        for (ShuffledRows& part : parts)
            pooled.append(
                part.scoresWith(column, RowSpan(donors).subspan(pooled.rows(), part.rows().rows.size()), run.scale()));
        return classes.classCount() > 2
                   ? *summariseClasses(pooled, classes).rocAuc
                   : *rankOrder(ThresholdTable(pooled.binary(), classes.binary(), run.scale())).rocAuc;
    };

    const QStringList columns = columnsToShuffle(*run.fit);
    const double intact = aucShuffling({}, 0);
    Importances result{.rows = classes.size(), .repeats = columns.size() < 100 ? 10 : 3};
    for (const QString& column : columns) {
        job.report(1.0 * result.columns.size() / columns.size());
        std::vector<double> drops(result.repeats);
        for (int repeat = 0; repeat < result.repeats; ++repeat)
            drops[repeat] = intact - aucShuffling(column, repeat);
        const NumberSummary summary = summariseSpread(drops);
        result.columns.push_back({column, summary.mean, summary.deviation});
    }
    std::ranges::stable_sort(result.columns, std::greater(), &Importance::drop);
    return result;
}

} // namespace cutpoint
