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

/// With gamma at 1 / terms and L2 at 1 / rows, which is C = 1, where they were left out.
Recipe withKernelDefaults(Recipe recipe, const DesignMatrix& x);
/// Of a recipe that has its defaults.
Kernel kernelOf(const Recipe& recipe);

/// Throws an InputError if the fits for all classes and folds would take too long.
void refuseSlowKernel(const TrainingSet& set);

QString kernelSentence(const Fit& fit, const Dataset& data);
PythonEstimator kernelEstimator(PythonCode& code, const Fit& fit, const Dataset& data);
SweepKind gammaSweep();
SweepKind kernelDegreeSweep();

} // namespace cutpoint
