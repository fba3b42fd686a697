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

    def __init__(self, sign=1):
        self.sign = sign

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        return self

    def decision_function(self, X):
        return self.sign * X.iloc[:, 0].to_numpy(float)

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

const Option<QString>& directionOption() {
    static const Option<QString> option{
        {.key = "model.direction",
         .label = Text::tr("Positive if"),
         .help = Text::tr("Whether high or low values point to the positive class. Automatic takes low ones only where "
                          "the training rows clearly say so."),
         .type = Field::Type::Choice,
         .choices = {{"auto", Text::tr("Automatic")}, {"high", Text::tr("High")}, {"low", Text::tr("Low")}}}};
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
    ScoreColumn(QString column, ScoreScale scale, std::optional<double> threshold = {})
        : column_(std::move(column)), scale_(scale), threshold_(threshold) {}

    ScoreMatrix score(const DesignMatrix&, const Job&) const override {
        throw std::logic_error("a column of scores has no terms");
    }
    ScoreScale scale() const override { return scale_; }
    QJsonObject save() const override {
        return {{scale_ == ScoreScale::Falling ? "falling_scores" : "scores", column_}};
    }
    std::optional<double> defaultThreshold() const override { return threshold_; }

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
            std::ranges::transform(column.values(rows.subspan(begin, end - begin)), scores.begin() + begin,
                                   [this](double value) { return scale_ == ScoreScale::Falling ? -value : value; });
        });
        return ScoreMatrix(std::move(scores));
    }

private:
    QString column_;
    ScoreScale scale_;
    std::optional<double> threshold_;
};

/// Whether the AUC's 95% interval lies under 0.5.
bool clearlyFalls(const Column& column, const LabelledRows& rows) {
    // An even sample settles nearly every large table, where sorting all the rows again would double the time.
    constexpr std::size_t sampled = 20'000;
    const auto intervalOn = [&](const LabelledRows& some) {
        return rankOrder(ThresholdTable(column.values(some.rows), some.classes.binary(), ScoreScale::Margin))
            .rocAucInterval;
    };
    if (rows.rows.size() > 4 * sampled) {
        Rows positions(sampled);
        for (std::size_t index = 0; index < sampled; ++index)
            positions[index] = static_cast<Row>(index * rows.rows.size() / sampled);
        if (const auto rough = intervalOn(rows.at(positions)); rough && 2 * rough->low - rough->high > 0.5)
            return false;
    }
    const std::optional<Interval> interval = intervalOn(rows);
    return interval && interval->high < 0.5;
}

std::optional<Recipe> chooseDirection(const TrainingSet& set, const Tuner&, const Job&) {
    if (set.rows.classes.classCount() > 2)
        throw InputError(
            Text::tr(
                "One column of scores can tell only two classes apart. Choose the positive class (label.positive)."),
            Remedy{Text::tr("Choose the positive class"), keys::labelPositive});
    if (directionOption().in(set.recipe).value_or("auto") != "auto")
        return std::nullopt;
    Recipe chosen = set.recipe;
    directionOption().put(chosen,
                          clearlyFalls(set.rows.table->column(columnOption().of(chosen)), set.rows) ? "low" : "high");
    return chosen;
}

/// 0.5 for probabilities and 0 for margins. Zero means nothing to a measurement that never crosses it, so that gets its
/// median.
double defaultThresholdOf(Buffer<double> training) {
    const auto has = [&](auto compare, double bound) {
        return std::ranges::any_of(training, [&](double value) { return compare(value, bound); });
    };
    if (!has(std::less(), 0) && !has(std::greater(), 1))
        return 0.5;
    return has(std::less(), 0) && has(std::greater(), 0) ? 0 : quantile(std::move(training), 0.5);
}

ModelPtr train(const TrainingSet& set, const Job&) {
    const Table& table = *set.rows.table;
    const Column& column = table.column(columnOption().of(set.recipe));
    const ScoreScale scale =
        directionOption().in(set.recipe) == "low" ? ScoreScale::Falling : scaleOfColumn(table, column.name);
    return std::make_shared<ScoreColumn>(column.name, scale, defaultThresholdOf(column.values(set.rows.rows)));
}

ModelPtr load(const QJsonObject& json, const Encoder&) {
    for (const auto& [key, scale] :
         {std::pair("scores", ScoreScale::Margin), std::pair("falling_scores", ScoreScale::Falling)})
        if (json.contains(key))
            return std::make_shared<ScoreColumn>(restored<QString>(json[key], key), scale);
    return nullptr;
}

QStringList methods(const Fit& fit, const Dataset&) {
    return {
        (fit.model->scale() == ScoreScale::Falling
             ? Text::tr("No model was fitted: the column %1 was evaluated as the score, with low values as positive.")
             : Text::tr("No model was fitted: the column %1 was evaluated as the score."))
            .arg(quoted(fit.columns().front()))};
}

PythonEstimator python(PythonCode& code, const Fit& fit, const Dataset&) {
    code.defineClassifier(givenScoresClass);
    return {.name = "GivenScores",
            .arguments = {fit.model->scale() == ScoreScale::Falling ? "sign=-1" : "sign=1"},
            .hasMargins = true};
}

QJsonObject report(const Fit& fit, const Dataset&) {
    return {{"direction", directionOption().of(fit.recipe)}};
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
            .report = report,
            .settings = {{columnOption()}, {directionOption(), "auto"}},
            .check = check,
            .choose = chooseDirection,
            .validation = ValidationKind::None,
            .givesProbabilities = false};
}

} // namespace cutpoint
