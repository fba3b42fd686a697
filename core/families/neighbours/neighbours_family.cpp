#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/families/neighbours/nearest_neighbours.h"
#include "core/model/family.h"
#include "core/model/held_rows.h"

namespace cutpoint {
namespace {

constexpr WarningCode fewRows{"few-rows"};

const Option<int>& neighboursOption() {
    static const Option<int> option{
        {.key = "model.neighbours",
         .label = Text::tr("Neighbours"),
         .help = Text::tr("How many of the nearest training rows vote. More give a smoother boundary."),
         .type = Field::Type::Integer,
         .minimum = 1,
         .maximum = 1000}};
    return option;
}

const Option<QString>& voteOption() {
    static const Option<QString> option{
        {.key = "model.vote",
         .label = Text::tr("Vote"),
         .help = Text::tr("Whether all neighbours count alike, or each by 1 / its distance."),
         .type = Field::Type::Choice,
         .choices = {{"equal", Text::tr("Equal")}, {"distance", Text::tr("By distance")}}}};
    return option;
}

const NearestNeighbours& modelIn(const Fit& fit) {
    return static_cast<const NearestNeighbours&>(*fit.model);
}

std::optional<Effort> neighboursEffort(const TrainingSet& set) {
    return Effort{0,
                  static_cast<double>(set.x.rows) * secondsPerPair(set.x),
                  {Text::tr("Use a random forest"), keys::modelKind, "forest"}};
}

ModelPtr train(const TrainingSet& set, const Job& job) {
    refuseHeldRows(set.x, neighboursEffort(set)->instead);
    const int asked = neighboursOption().of(set.recipe);
    const auto count = static_cast<int>(std::min<std::size_t>(asked, set.x.rows));
    Progress progress;
    if (count < asked)
        progress.warning = {fewRows,
                            Text::tr("There are fewer training rows (%1) than neighbours (%2), so all of them vote.")
                                .arg(formatCount(count), formatCount(asked)),
                            Remedy{Text::tr("Choose fewer neighbours"), neighboursOption().key}};
    const auto* earlier = static_cast<const NearestNeighbours*>(set.warmStart);
    return std::make_shared<NearestNeighbours>(
        earlier ? earlier->index() : std::make_shared<NeighbourIndex>(floatRows(set.x), job), set.rows.classes, count,
        voteOption().of(set.recipe) == "equal" ? Vote::Equal : Vote::Distance,
        set.recipe.model.classWeight == ClassWeight::Balanced, std::move(progress));
}

QStringList methods(const Fit& fit, const Dataset&) {
    const NearestNeighbours& model = modelIn(fit);
    return {Text::tr("The model was k-nearest neighbours (k = %1) by Euclidean distance, with %2; rows that tied for "
                     "the last place shared it.")
                .arg(formatCount(model.count()), model.vote() == Vote::Equal
                                                     ? Text::tr("equal votes")
                                                     : Text::tr("votes weighted by the inverse of the distance"))};
}

constexpr const char* balancedNeighboursClass = R"(class BalancedNeighbours(KNeighborsClassifier):
    """A vote counts in inverse proportion to the size of its class."""

    def fit(self, X, y):
        self.counts_ = np.unique(y, return_counts=True)[1]
        return super().fit(X, y)

    def predict_proba(self, X):
        votes = super().predict_proba(X) / self.counts_
        return votes / votes.sum(axis=1, keepdims=True)

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)])";

PythonEstimator python(PythonCode& code, const Fit& fit, const Dataset&) {
    const NearestNeighbours& model = modelIn(fit);
    code.caveats
        << "Where rows tie for the last place, scikit-learn picks among them, and Cutpoint lets them share it.";
    QStringList arguments{QString("n_neighbors=%1").arg(model.count())};
    if (model.vote() == Vote::Distance)
        arguments << "weights=\"distance\"";
    QString name = code.use("neighbors", "KNeighborsClassifier");
    if (fit.recipe.model.classWeight == ClassWeight::Balanced) {
        code.definitions << balancedNeighboursClass;
        name = "BalancedNeighbours";
    }
    return {.name = name, .arguments = arguments, .weighsClasses = true};
}

SweepPlan planNeighbours(const Recipe& recipe, const Fit& fit) {
    // Odd numbers, so that two classes cannot draw.
    SweepPlan plan{.recipe = recipe,
                   .key = neighboursOption().key,
                   .values = {1, 3, 5, 9, 15, 25, 51, 101, 201},
                   .current = neighboursOption().of(fit.recipe),
                   .warmStart = true};
    std::erase_if(plan.values, [rows = modelIn(fit).index()->rows().rows](double count) {
        return count > 1 && 2 * count > static_cast<double>(rows);
    });
    return plan;
}

std::vector<Recipe> contenders(const Recipe& plain, const DataShape& shape) {
    const double work = std::pow(static_cast<double>(shape.rows), 2) * costPerPair(shape.terms);
    const std::vector<int> counts = work < 1e10   ? std::vector{5, 15, 51}
                                    : work < 2e11 ? std::vector{25}
                                                  : std::vector<int>();
    std::vector<Recipe> recipes;
    for (const int count : counts)
        if (recipes.empty() || 2U * count < shape.rows)
            neighboursOption().put(recipes.emplace_back(plain), count);
    return recipes;
}

} // namespace

ModelFamily neighboursFamily() {
    return {.id = "knn",
            .label = Text::tr("Nearest neighbours"),
            .input = [](const Recipe&) { return InputKind{.everyLevel = true}; },
            .train = train,
            .load = NearestNeighbours::load,
            .methods = methods,
            .python = python,
            .report = [](const Fit& fit, const Dataset&) { return QJsonObject{{"neighbours", modelIn(fit).count()}}; },
            .settings = {{neighboursOption(), 5}, {voteOption(), "equal"}},
            .sweeps = {{"neighbours", Text::tr("Neighbours"), nullptr, planNeighbours}},
            .takesClassWeights = true,
            .loss = LossKind::Brier,
            .panels = {"neighbours"},
            .contenders = contenders,
            .takesManyClasses = true,
            .effort = neighboursEffort};
}

} // namespace cutpoint
