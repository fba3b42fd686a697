#include "core/families/boosting/boosting_model.h"

#include "core/model/json.h"
#include "core/trees/tree_json.h"

namespace cutpoint {

BoostingModel::BoostingModel(BoostingFit fit, BoostingSettings settings, std::size_t columns)
    : TreeModel(static_cast<int>(fit.trees.rounds.size()), settings.rounds.value_or(maxChosenRounds), fit.stopped,
                fit.seconds, fit.trees.importances(columns)),
      trees_(std::move(fit.trees)), search_(std::move(fit.search)), settings_(std::move(settings)) {}

ScoreMatrix BoostingModel::score(const DesignMatrix& x, const Job& job) const {
    return std::move(trees_.stagedScores(x, {&progress().steps, 1}, job).front());
}

QJsonObject BoostingModel::save() const {
    QJsonArray trees;
    for (std::size_t index = 0; index < treeCount(); ++index)
        trees << treeToJson(tree(index));
    return {{"boosting", QJsonObject{{"start", stored(trees_.start)}, {"trees", trees}}}};
}

ModelPtr BoostingModel::load(const QJsonObject& file, const Encoder& encoder) {
    if (!file.contains("boosting"))
        return nullptr;
    const QJsonValue json = file["boosting"];
    BoostedTrees trees{restored<std::vector<double>>(json["start"], "start")};
    requireOutputs(trees.start.size(), "start");
    BoostingRound round;
    for (const QString& text : restored<QStringList>(json["trees"], "trees")) {
        round.push_back({treeFromJson(text, encoder.terms.size(), LeafKind::Margin)});
        if (round.size() == trees.start.size())
            trees.rounds.push_back(std::make_shared<const BoostingRound>(std::exchange(round, {})));
    }
    requireIntact(round.empty(), "trees");
    return std::make_shared<BoostingModel>(BoostingFit{std::move(trees)}, BoostingSettings(), 0);
}

ModelPtr BoostingModel::atStep(int rounds) const {
    BoostingFit earlier{trees_, stepSeconds(), search_};
    earlier.trees.rounds.resize(std::min(rounds, progress().steps));
    return std::make_shared<BoostingModel>(std::move(earlier), settings_, importances().size());
}

std::vector<ScoreMatrix> BoostingModel::stagedScores(const DesignMatrix& x, std::span<const int> steps, RowSpan,
                                                     const Job& job) const {
    return trees_.stagedScores(x, reached(steps), job);
}

std::vector<ScoreMatrix> BoostingModel::resumedScores(const DesignMatrix& x, std::span<const int> steps, RowSpan,
                                                      RunningSums& sums, const Job& job) const {
    return trees_.resumedScores(x, reached(steps), sums, job);
}

const Tree& BoostingModel::tree(std::size_t index) const {
    return (*trees_.rounds[index / trees_.start.size()])[index % trees_.start.size()].tree;
}

} // namespace cutpoint
