#include "core/model/one_vs_rest.h"

#include "core/model/json.h"
#include "core/model/stepped_training.h"

#include <algorithm>
#include <deque>
#include <functional>

namespace cutpoint {
namespace {

/// That of the member which took the most steps, with the times added up and the objectives averaged. It ended as
/// the first member that did not converge.
Progress jointProgress(const std::vector<ModelPtr>& members) {
    const auto steps = [](const ModelPtr& member) { return member->progress().steps; };
    Progress joint = (*std::ranges::max_element(members, {}, steps))->progress();
    const auto addShare = [&](std::optional<double>& mean, std::optional<double> value) {
        mean = mean && value ? std::optional(*mean + *value / static_cast<double>(members.size())) : std::nullopt;
    };
    joint.termination = Termination::Converged;
    joint.objective = 0;
    for (Milestone& milestone : joint.milestones)
        milestone = {.step = milestone.step, .objective = 0};
    for (const ModelPtr& member : members) {
        const Progress& own = member->progress();
        addShare(joint.objective, own.objective);
        for (Milestone& milestone : joint.milestones) {
            milestone.seconds += own.milestoneAt(milestone.step).seconds;
            addShare(milestone.objective, own.milestoneAt(milestone.step).objective);
        }
        if (joint.converged() || own.termination == Termination::Stopped) {
            joint.termination = own.termination;
            joint.warning = own.warning;
        }
    }
    return joint;
}

/// All take each step before any takes the next, so that the set's watcher sees them as one model.
ModelPtr trainInStep(std::deque<SteppedTraining>& trainings, const TrainingSet& set, const Job& job) {
    const auto together = [&]() -> ModelPtr {
        std::vector<ModelPtr> members(trainings.size());
        std::ranges::transform(trainings, members.begin(), &SteppedTraining::model);
        return std::make_shared<OneVsRest>(std::move(members));
    };
    while (true) {
        for (SteppedTraining& training : trainings) {
            training.advance();
            job.report(1.0 * std::ranges::count_if(trainings, &SteppedTraining::finished) / trainings.size());
        }
        const auto running = std::ranges::find_if_not(trainings, &SteppedTraining::finished);
        if (running == trainings.end())
            return together();
        set.onStep(running->step(), together);
    }
}

} // namespace

OneVsRest::OneVsRest(std::vector<ModelPtr> members) : Model(jointProgress(members)), members_(std::move(members)) {
    for (const ModelPtr& member : members_)
        if (const LinearModel* linear = member->linear())
            classWeights_.push_back(*linear);
}

ModelPtr OneVsRest::train(const TrainingSet& set, const Job& job, decltype(ModelFamily::train) trainTwo) {
    const int classCount = set.rows.classes.classCount();
    if (classCount == 2)
        return trainTwo(set, job);
    const std::vector<ModelPtr> starts = set.warmStart ? twoClassModels(*set.warmStart) : std::vector<ModelPtr>();
    const auto trainClass = [&](int id, const StepCallback& onStep, const Job& own) {
        LabelledRows rows = set.rows;
        rows.classes = {set.rows.classes.againstRest(id), 2};
        return trainTwo({rows, set.encoder, set.x, set.recipe, starts.empty() ? nullptr : starts[id].get(), onStep},
                        own);
    };
    if (set.onStep) {
        std::deque<SteppedTraining> trainings;
        for (int id = 0; id < classCount; ++id)
            trainings.emplace_back(std::bind_front(trainClass, id), job);
        return trainInStep(trainings, set, job);
    }
    std::vector<ModelPtr> members;
    // One after another: each keeps all cores busy, and may need much memory.
    for (int id = 0; id < classCount; ++id) {
        job.report(1.0 * id / classCount);
        members.push_back(trainClass(id, {}, Job(&job)));
    }
    return std::make_shared<OneVsRest>(std::move(members));
}

ModelPtr OneVsRest::load(const QJsonObject& json, const Encoder& encoder, decltype(ModelFamily::load) loadTwo) {
    if (!json.contains("one_vs_rest"))
        return loadTwo(json, encoder);
    const QJsonArray saved = json["one_vs_rest"].toArray();
    requireIntact(saved.size() > 2 && saved.size() <= ClassIds::maxClasses, "one_vs_rest");
    std::vector<ModelPtr> members;
    for (const QJsonValue member : saved)
        requireIntact(members.emplace_back(loadTwo(member.toObject(), encoder)) != nullptr, "one_vs_rest");
    return std::make_shared<OneVsRest>(std::move(members));
}

std::vector<ModelPtr> OneVsRest::twoClassModels(const Model& model) {
    const auto* wrapper = dynamic_cast<const OneVsRest*>(&model);
    return wrapper ? wrapper->members_ : std::vector{model.shared_from_this()};
}

ScoreMatrix OneVsRest::score(const DesignMatrix& x, const Job& job) const {
    ScoreMatrix scores;
    for (const ModelPtr& member : members_)
        scores.columns.push_back(member->score(x, job).binary());
    return scores;
}

QJsonObject OneVsRest::save() const {
    QJsonArray saved;
    for (const ModelPtr& member : members_)
        saved << member->save();
    return {{"one_vs_rest", saved}};
}

ModelPtr OneVsRest::atStep(int step) const {
    std::vector<ModelPtr> earlier(members_.size());
    std::ranges::transform(members_, earlier.begin(), [step](const ModelPtr& member) { return member->atStep(step); });
    return std::make_shared<OneVsRest>(std::move(earlier));
}

std::vector<ScoreMatrix> OneVsRest::stagedScores(const DesignMatrix& x, std::span<const int> steps,
                                                 RowSpan trainingRows, const Job& job) const {
    std::vector<ScoreMatrix> staged(steps.size());
    for (const ModelPtr& member : members_)
        for (std::size_t index = 0; ScoreMatrix & own : member->stagedScores(x, steps, trainingRows, job))
            staged[index++].columns.push_back(std::move(own).binary());
    return staged;
}

double OneVsRest::costPerRow() const {
    double cost = 0;
    for (const ModelPtr& member : members_)
        cost += member->costPerRow();
    return cost;
}

Rows OneVsRest::heldRows() const {
    Rows held;
    for (const ModelPtr& member : members_) {
        Rows joined;
        std::ranges::set_union(held, member->heldRows(), std::back_inserter(joined));
        held = std::move(joined);
    }
    return held;
}

} // namespace cutpoint
