#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/model/family.h"
#include "core/model/json.h"
#include "core/numeric/parallel.h"

#include <stdexcept>

namespace cutpoint {
namespace {

constexpr const char* givenScoresClass = R"(class GivenScores(ClassifierMixin, BaseEstimator):
    """Stands in for the model that made the column of scores, so that they can be calibrated."""

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        return self

    def decision_function(self, X):
        return X.iloc[:, 0].to_numpy(float)

    def predict(self, X):
        return self.decision_function(X) >= 0)";

const Option<QString>& columnOption() {
    static const Option<QString> option{
        {.key = keys::modelColumn,
         .label = Text::tr("Scores"),
         .help = Text::tr("A column of scores from a lab test or another tool, evaluated as it is."),
         .type = Field::Type::NumericColumn}};
    return option;
}

/// Probabilities if all lie from 0 to 1, else margins.
ScoreScale scaleOfColumn(const Table& table, const QString& name) {
    const Column& column = table.column(name);
    for (Row row = 0; row < table.rowCount(); ++row)
        if (const double value = column.value(row); value < 0 || value > 1)
            return ScoreScale::Margin;
    return ScoreScale::Probability;
}

/// Scores that were made elsewhere. It reads them from the table, as a matrix would round them to floats.
class ScoreColumn : public Model {
public:
    ScoreColumn(QString column, ScoreScale scale) : column_(std::move(column)), scale_(scale) {}

    ScoreMatrix score(const DesignMatrix&, const Job&) const override {
        throw std::logic_error("a column of scores has no terms");
    }
    ScoreScale scale() const override { return scale_; }
    QJsonObject save() const override { return {{"scores", column_}}; }

    QStringList columns(const Encoder&) const override { return {column_}; }
    ScoreScale scaleWith(const Table& table) const override {
        return showsProbability(scale_) ? scaleOfColumn(table, column_) : scale_;
    }

    ScoreMatrix scoreRows(const Encoder&, const Table& table, RowSpan rows, const Job&) const override {
        const Column& column = table.column(column_);
        if (!column.isNumeric())
            throw InputError(Text::tr("The scores %1 in %2 are not numbers.").arg(quoted(column.name), table.name));
        Scores scores(rows.size());
        parallelBlocks(rows.size(), 1 << 13, [&](std::size_t begin, std::size_t end) {
            std::ranges::copy(column.values(rows.subspan(begin, end - begin)), scores.begin() + begin);
        });
        return ScoreMatrix(std::move(scores));
    }

private:
    QString column_;
    ScoreScale scale_;
};

ModelPtr train(const TrainingSet& set, const Job&) {
    const Table& table = *set.rows.table;
    const QString& column = table.column(columnOption().of(set.recipe)).name;
    return std::make_shared<ScoreColumn>(column, scaleOfColumn(table, column));
}

ModelPtr load(const QJsonObject& json, const Encoder&) {
    if (!json.contains("scores"))
        return nullptr;
    return std::make_shared<ScoreColumn>(restored<QString>(json["scores"], "scores"), ScoreScale::Margin);
}

QStringList methods(const Fit& fit, const Dataset&) {
    return {
        Text::tr("No model was fitted: the column %1 was evaluated as the score.").arg(quoted(fit.columns().front()))};
}

PythonEstimator python(PythonCode& code, const Fit&, const Dataset&) {
    code.use("base", "BaseEstimator");
    code.use("base", "ClassifierMixin");
    code.definitions << givenScoresClass;
    return {.name = "GivenScores", .hasMargins = true};
}

void check(const Recipe& recipe) {
    if (columnOption().in(recipe).value_or("").isEmpty())
        throw InputError(Text::tr("Choose the column that holds the scores (model.column)."),
                         Remedy{Text::tr("Choose the column"), columnOption().key});
}

} // namespace

ModelFamily scoresFamily() {
    return {.id = "scores",
            .label = Text::tr("Score column"),
            .input =
                [](const Recipe& recipe) {
                    return InputKind{InputKind::Source::Column, columnOption().in(recipe).value_or("")};
                },
            .train = train,
            .load = load,
            .methods = methods,
            .python = python,
            .settings = {{columnOption()}},
            .check = check,
            .givesProbabilities = false};
}

} // namespace cutpoint
