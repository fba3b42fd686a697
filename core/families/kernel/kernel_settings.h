#pragma once

#include "core/families/kernel/kernel.h"
#include "core/model/family.h"

// What the SVM's description says of its kernels.

namespace cutpoint {

const Option<QString>& kernelOption();
const Option<double>& gammaOption();
const Option<int>& kernelDegreeOption();

/// Whether the kernel is any but the linear one.
bool hasKernel(const Recipe& recipe);
bool hasPolynomialKernel(const Recipe& recipe);

/// C stands for L2, unless there is an L1 penalty.
bool takesC(const Recipe& recipe);

/// With gamma at 1 / terms if it was left out, and an L2 that was left out worked out from C, or else from C = 1.
Recipe withSvmDefaults(Recipe recipe, const DesignMatrix& x);
/// Of a recipe that has its defaults.
Kernel kernelOf(const Recipe& recipe);

/// Of the fits for all classes. Nothing for the linear kernel.
std::optional<Effort> kernelEffort(const TrainingSet& set);

QString kernelSentence(const Fit& fit, const Dataset& data);
PythonEstimator kernelEstimator(PythonCode& code, const Fit& fit, const Dataset& data);
SweepKind cSweep();
SweepKind gammaSweep();
SweepKind kernelDegreeSweep();

} // namespace cutpoint
