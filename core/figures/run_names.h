#pragma once

#include "core/experiment/experiment.h"

namespace cutpoint {

struct NamedRecipe {
    QString name;
    const Recipe* recipe = nullptr;
};

/// The recipe without its embedded files, for listing settings. The bytes of a file are too long to show, and the
/// file's name stands for them.
Experiment withoutFiles(const Recipe& recipe);

/// A short name that none of the others has, and that says how the recipe differs from them: "Random forest", or
/// "Learning rate 0.01" among runs of one model.
QString nameAmong(const Recipe& recipe, const std::vector<NamedRecipe>& others);

} // namespace cutpoint
