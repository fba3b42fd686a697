#pragma once

#include "core/data/dataset.h"
#include "core/model/loss.h"
#include "core/model/option.h"
#include "core/model/python_code.h"
#include "core/model/tuning.h"

namespace cutpoint {

/// Called after each step of training, with a way to get the model so far. It may block.
using StepCallback = std::function<void(int step, const std::function<ModelPtr()>& model)>;

/// What a family learns from.
struct TrainingSet {
    const LabelledRows& rows;
    const Encoder& encoder;
    const DesignMatrix& x;
    const Recipe& recipe; ///< in force: see `inForce`

    /// May be null. A model of this family on the same matrix, to start from or to take a part of.
    const Model* warmStart = nullptr;
    /// May be empty.
    StepCallback onStep;
    /// May be null. Where `choose` says what it has decided.
    Warnings* notes = nullptr;
    /// Only in `choose`, which leaves its ranking here if it chooses among families.
    std::shared_ptr<const Contest>* contest = nullptr;

    std::vector<double> classWeights() const { return cutpoint::classWeights(rows.classes, recipe.model.classWeight); }
};

/// An option as one family uses it. Two entries may share a key if they never apply together.
struct Setting {
    Field field;
    QJsonValue fallback; ///< stands in when the option is left out; null if the family works it out
    QString hint;        ///< shown in an empty box in place of "auto"
    bool seldom = false; ///< waits behind the form's More button
    bool (*applies)(const Recipe&) = nullptr;
};

/// What the steps of training are, for a family that has any.
struct Steps {
    QString one;           ///< "epoch"
    QString many;          ///< "epochs"
    QString limitKey;      ///< the setting that makes training end after so many
    bool ensemble = false; ///< each adds a member, which keeps all cores busy and makes scoring slower
};

/// How large a training set is.
struct DataShape {
    std::size_t rows = 0;
    std::size_t terms = 0;
    int classes = 2;
};

/// The time that a model takes which compares rows in pairs. It is for a usual computer rather than this one, so that
/// an experiment that runs here runs anywhere.
struct Effort {
    double secondsToFit = 0;  ///< grows with the square of the training rows
    double secondsPerRow = 0; ///< to score one; grows with the training rows
    Remedy instead;           ///< a model whose time grows only with the rows
};

/// One kind of model, and all that the rest of the program knows of it. `train`, `load`, `methods` and `python`
/// are needed; any other member may be left out, and its default is safe.
struct ModelFamily {
    QString id; ///< the value of `model.kind`
    QString label;

    InputKind (*input)(const Recipe&) = [](const Recipe&) { return InputKind(); };
    /// `job.stop()` ends it early with the model so far, whose termination is then `Stopped`.
    ModelPtr (*train)(const TrainingSet&, const Job&) = nullptr;
    /// From what `Model::save` gave; null if that is another family's (families that share a kind of model share it).
    /// Throws a Damage unless the model is safe to score with this encoder.
    ModelPtr (*load)(const QJsonObject&, const Encoder&) = nullptr;
    /// The sentences of a report's methods that say what the model was.
    QStringList (*methods)(const Fit&, const Dataset&) = nullptr;
    PythonEstimator (*python)(PythonCode&, const Fit&, const Dataset&) = nullptr;
    /// What `cutpoint run` prints under "fit".
    QJsonObject (*report)(const Fit&, const Dataset&) = nullptr;

    /// The form shows these, and no others.
    std::vector<Setting> settings;
    /// Throws an InputError if the recipe, as it was given, contradicts itself.
    void (*check)(const Recipe&) = nullptr;
    /// After an edit, makes the settings that contradict it give way.
    void (*settle)(Recipe& now, const Recipe& before) = nullptr;
    /// The recipe to train, with values for what it left to be chosen from the labels. Empty if it is fine as it is.
    std::optional<Recipe> (*choose)(const TrainingSet&, const Tuner&, const Job&) = nullptr;
    /// For a fit of these rows that ended badly: its warning, with the cause named.
    Warning (*diagnose)(const Fit&, const LabelledRows&, const Job&) = nullptr;
    std::vector<SweepKind> sweeps;

    /// Null if the family has no solver; false for `Auto` if this recipe has none.
    bool (*canSolve)(SolverKind, const Recipe&) = nullptr;
    SolverKind automaticSolver = SolverKind::Auto; ///< the one that `Auto` means, if that is always the same
    bool takesLearningRate = false;                ///< even without a solver
    bool takesClassWeights = false;

    ValidationKind validation = ValidationKind::Holdout; ///< where none is given
    Steps steps;
    LossKind loss = LossKind::Log;
    bool givesProbabilities = true;
    bool convex = false;   ///< the automatic solver finds the least objective that there is
    bool outOfBag = false; ///< its models have `outOfSampleScores`, and those are the training rows' scores
    /// Whether those of a fit to these classes will do for choosing a threshold or a calibration.
    bool (*tunesOutOfBag)(const Fit&, const ClassIds&) = nullptr;

    /// Up to two figures that stand beside the boundary, until the user picks panels.
    QStringList panels;
    /// The few recipes with which it competes against other families, given its own with every setting left out.
    /// None if it does not suit the data. Null if it never competes.
    std::vector<Recipe> (*contenders)(const Recipe& plain, const DataShape&) =
        [](const Recipe& plain, const DataShape&) { return std::vector{plain}; };

    bool takesManyClasses = false; ///< of which a training fold may lack some
    /// Null, or gives nothing, where time grows only with the rows.
    std::optional<Effort> (*effort)(const TrainingSet&) = nullptr;

    bool hasSolver(const Recipe& recipe) const { return canSolve && canSolve(SolverKind::Auto, recipe); }
    /// Null unless the option applies to this recipe.
    const Setting* setting(const QString& key, const Recipe& recipe) const {
        const auto found = std::ranges::find_if(settings, [&](const Setting& each) {
            return each.field.key == key && (!each.applies || each.applies(recipe));
        });
        return found == settings.end() ? nullptr : &*found;
    }
};

} // namespace cutpoint
