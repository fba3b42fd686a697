#include "core/families/kernel/kernel_settings.h"

#include "core/base/text.h"
#include "core/model/held_rows.h"
#include "core/model/penalty.h"

namespace cutpoint {
namespace {

SweepPlan planC(const Recipe& recipe, const Fit& fit) {
    SweepPlan plan{recipe, cOption().key, roundValues(1e-3, hasPolynomialKernel(recipe) ? 30 : 300, {1, 3}),
                   cOption().in(fit.recipe)};
    l2Option().put(plan.recipe, {});
    plan.recipe.solver = {};
    return plan;
}

SweepPlan planGamma(const Recipe& recipe, const Fit& fit) {
    const double usual = 1.0 / static_cast<double>(fit.encoder.terms.size());
    // A polynomial grows with gamma, and is then slow to fit.
    const double highest = usual * (hasPolynomialKernel(recipe) ? 10 : 300);
    return {recipe, gammaOption().key, roundValues(usual / 100, highest, {1, 3}), gammaOption().in(fit.recipe)};
}

SweepPlan planKernelDegree(const Recipe& recipe, const Fit& fit) {
    return {.recipe = recipe,
            .key = kernelDegreeOption().key,
            .values = {1, 2, 3, 4, 5, 6},
            .current = kernelDegreeOption().of(fit.recipe),
            .logarithmic = false};
}

} // namespace

const Option<QString>& kernelOption() {
    static const Option<QString> option{
        {.key = "model.kernel",
         .label = Text::tr("Kernel"),
         .help = Text::tr("The shape of the boundary: straight, bending around nearby rows (RBF), or a polynomial."),
         .type = Field::Type::Choice,
         .choices = {
             {"linear", Text::tr("Linear")}, {"rbf", Text::tr("RBF")}, {"polynomial", Text::tr("Polynomial")}}}};
    return option;
}

const Option<double>& gammaOption() {
    static const Option<double> option{
        {.key = "model.gamma",
         .label = Text::tr("Gamma"),
         .help = Text::tr("The higher it is, the more tightly the boundary can bend; 1 / terms if left out."),
         .type = Field::Type::LogNumber,
         .minimum = 1e-30,
         .maximum = 1e6,
         .usualMinimum = 1e-4,
         .usualMaximum = 100}};
    return option;
}

const Option<int>& kernelDegreeOption() {
    static const Option<int> option{{.key = "model.kernel_degree",
                                     .label = Text::tr("Kernel degree"),
                                     .help = Text::tr("The highest power in the polynomial kernel."),
                                     .type = Field::Type::Integer,
                                     .minimum = 1,
                                     .maximum = 10}};
    return option;
}

bool hasKernel(const Recipe& recipe) {
    return kernelOption().in(recipe).value_or("linear") != "linear";
}

bool hasPolynomialKernel(const Recipe& recipe) {
    return kernelOption().in(recipe) == "polynomial";
}

bool takesC(const Recipe& recipe) {
    return hasKernel(recipe) || Penalty::of(recipe).l1 == 0;
}

Recipe withSvmDefaults(Recipe recipe, const DesignMatrix& x) {
    if (hasKernel(recipe))
        gammaOption().put(recipe, gammaOption().in(recipe).value_or(1.0 / static_cast<double>(x.columns)));
    if (!l2Option().in(recipe)) {
        cOption().put(recipe, cOption().in(recipe).value_or(1));
        l2Option().put(recipe, 1 / (static_cast<double>(x.rows) * cOption().of(recipe)));
    }
    return recipe;
}

Kernel kernelOf(const Recipe& recipe) {
    if (hasPolynomialKernel(recipe))
        return {Kernel::Kind::Polynomial, gammaOption().of(recipe), kernelDegreeOption().of(recipe)};
    return {Kernel::Kind::Rbf, gammaOption().of(recipe)};
}

std::optional<Effort> kernelEffort(const TrainingSet& set) {
    if (!hasKernel(set.recipe))
        return {};
    // Each support vector meets every row about twice, and there may be two for each row that is not of the commonest
    // class.
    const auto rows = static_cast<double>(set.x.rows);
    const double vectors = 2 * (rows - static_cast<double>(std::ranges::max(set.rows.classes.counts())));
    const double perRow = vectors * secondsPerPair(set.x);
    return Effort{2 * rows * perRow, perRow, {Text::tr("Use the linear kernel"), kernelOption().key, "linear"}};
}

QString kernelSentence(const Fit& fit, const Dataset& data) {
    const Kernel kernel = kernelOf(fit.recipe);
    const QString gamma = formatNumber(kernel.gamma, 6);
    const QString name = kernel.kind == Kernel::Kind::Rbf
                             ? Text::tr("the radial basis function kernel exp(−%1·‖x − x′‖²)").arg(gamma)
                             : Text::tr("the polynomial kernel (%1·x·x′ + 1)^%2").arg(gamma).arg(kernel.degree);
    return Text::tr("The model was a support vector machine with %1 and C = %2, fitted by sequential minimal "
                    "optimisation (support vectors: %3).")
        .arg(name, formatNumber(Penalty::of(fit.recipe).equivalentC(data.train.rows.size())),
             formatCount(fit.model->heldRows().size()));
}

PythonEstimator kernelEstimator(PythonCode& code, const Fit& fit, const Dataset&) {
    const Kernel kernel = kernelOf(fit.recipe);
    PythonEstimator estimator{.name = code.use("svm", "SVC"), .hasMargins = true};
    if (kernel.kind == Kernel::Kind::Rbf) {
        estimator.arguments << "kernel=\"rbf\"";
    } else {
        estimator.arguments << "kernel=\"poly\"" << QString("degree=%1").arg(kernel.degree) << "coef0=1";
        if (fit.encoder.sparse)
            code.caveats
                << "Where the script keeps the terms sparse it does not centre them, which changes this kernel.";
    }
    estimator.arguments << "gamma=" + formatExact(kernel.gamma);
    estimator.penalty = l2Option().of(fit.recipe);
    return estimator;
}

SweepKind cSweep() {
    return {"c", cOption().label, takesC, planC};
}

SweepKind gammaSweep() {
    return {"gamma", Text::tr("Gamma"), hasKernel, planGamma};
}

SweepKind kernelDegreeSweep() {
    return {"kernel-degree", Text::tr("Kernel degree"), hasPolynomialKernel, planKernelDegree};
}

} // namespace cutpoint
