#include "core/families/kernel/kernel_svm.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/experiment/keys.h"
#include "core/families/kernel/dual.h"
#include "core/families/kernel/kernel_settings.h"
#include "core/families/kernel/svm_kernels.h"
#include "core/model/held_rows.h"
#include "core/model/json.h"
#include "core/model/penalty.h"
#include "core/numeric/parallel.h"

namespace cutpoint {

QStringList namesOf(Kernel::Kind) {
    return {"rbf", "polynomial"};
}
constexpr auto membersOf(const Kernel&) {
    return std::make_tuple(std::pair("kind", &Kernel::kind), std::pair("gamma", &Kernel::gamma),
                           std::pair("degree", &Kernel::degree));
}

namespace {

/// Unscaled features are the usual cause of a kernel that is hard to compute with.
Remedy scalingOr(const Recipe& recipe, const Remedy& other) {
    return recipe.features.scaling == Scaling::None
               ? Remedy{Text::tr("Scale the features"), keys::featuresScaling, "z-score"}
               : other;
}

void refuseHugeValues(const KernelMatrix& matrix, const Recipe& recipe) {
    if (matrix.largestValue() > 1e20)
        throw InputError(Text::tr("The polynomial kernel's values are too large to compute with. Scale the features, "
                                  "or lower gamma or the kernel's degree."),
                         scalingOr(recipe, {Text::tr("Lower gamma"), gammaOption().key}));
}

} // namespace

KernelSvm::KernelSvm(KernelMatrix vectors, std::vector<double> weights, double intercept, Rows support,
                     Progress progress)
    : Model(std::move(progress)), vectors_(std::move(vectors)), weights_(std::move(weights)), intercept_(intercept),
      support_(std::move(support)) {
    weights_.resize(paddedWidth(weights_.size()));
}

ModelPtr KernelSvm::train(const TrainingSet& set, const Job& job) {
    const Recipe recipe = withSvmDefaults(set.recipe, set.x);
    const Kernel kernel = kernelOf(recipe);
    if (job.stopped())
        return std::make_shared<KernelSvm>(KernelMatrix(kernel, {0, set.x.columns}), std::vector<double>(), -1, Rows(),
                                           Progress{.termination = Termination::Stopped});
    const KernelMatrix matrix(kernel, floatRows(set.x));
    refuseHugeValues(matrix, recipe);
    const double cost = Penalty::of(recipe).equivalentC(set.x.rows);
    const std::vector<double> byClass = set.classWeights();
    const DualSolution solution =
        solveDual(matrix, set.rows.classes.binary(), {cost * byClass[0], cost * byClass[1]}, job);

    Rows support;
    std::vector<double> weights;
    for (Row row = 0; row < set.x.rows; ++row) {
        if (solution.weights[row] != 0) {
            support.push_back(row);
            weights.push_back(solution.weights[row]);
        }
    }
    Progress progress{.termination = solution.termination};
    if (solution.termination == Termination::EpochLimit)
        progress.warning = {warning_codes::notConverged,
                            Text::tr("The SVM had not converged at its limit of steps. Scaled features, a lower C "
                                     "or a lower gamma make it easier to fit."),
                            scalingOr(recipe, {Text::tr("Raise L2"), l2Option().key})};
    KernelMatrix vectors(kernel, gatherRows(matrix.rows(), support));
    return std::make_shared<KernelSvm>(std::move(vectors), std::move(weights), solution.intercept, std::move(support),
                                       std::move(progress));
}

ScoreMatrix KernelSvm::score(const DesignMatrix& x, const Job& job) const {
    constexpr std::size_t blockVectors = 15 * PackedRows::panelRows;
    const std::size_t vectorCount = vectors_.rows().rows;
    Scores margins(x.rows, intercept_);
    parallelBlocks(x.rows, 96, [&](std::size_t begin, std::size_t end) {
        const FloatMatrix rows = floatRows(x, begin, end - begin);
        const std::vector<float> norms = squaredNorms(rows.view());
        FloatMatrix block(end - begin, std::min(blockVectors, vectorCount));
        for (std::size_t first = 0; first < vectorCount; first += blockVectors) {
            job.checkpoint();
            const MatrixView<float> values = block.view().someColumns(0, std::min(blockVectors, vectorCount - first));
            vectors_.fill(rows.view(), norms, first, values);
            for (std::size_t row = 0; row < values.rows; ++row)
                margins[begin + row] += weightedSum({values.row(row), values.columns}, &weights_[first]);
        }
    });
    return ScoreMatrix(std::move(margins));
}

double KernelSvm::costPerRow() const {
    return static_cast<double>(vectors_.rows().rows) * costPerPair(vectors_.rows().columns) / productSpeedup;
}

QJsonObject KernelSvm::save() const {
    const std::vector<double> weights(weights_.data(), weights_.data() + vectors_.rows().rows);
    return {{"kernel_svm", QJsonObject{{"kernel", stored(vectors_.kernel())},
                                       {"intercept", intercept_},
                                       {"weights", stored(weights)},
                                       {"vectors", storedRows(vectors_.rows())}}}};
}

ModelPtr KernelSvm::load(const QJsonObject& json, const Encoder& encoder) {
    if (!json.contains("kernel_svm"))
        return nullptr;
    const QJsonValue saved = json["kernel_svm"];
    const auto kernel = restored<Kernel>(saved["kernel"], "kernel");
    const auto allows = [](const Field& spec, double value) { return value >= spec.minimum && value <= spec.maximum; };
    requireIntact(allows(gammaOption(), kernel.gamma) && allows(kernelDegreeOption(), kernel.degree), "kernel");
    auto weights = restored<std::vector<double>>(saved["weights"], "weights");
    KernelMatrix vectors(kernel, restoredRows(saved["vectors"], weights.size(), encoder.terms.size(), "vectors"));
    return std::make_shared<KernelSvm>(std::move(vectors), std::move(weights),
                                       restored<double>(saved["intercept"], "intercept"), Rows());
}

} // namespace cutpoint
