#include "core/data/generators.h"
#include "core/settings/fields.h"

namespace cutpoint {

Experiment exampleExperiment(Example example) {
    Recipe recipe{.data = {.example = example}};
    // A boundary in the plane needs x·y to bend every way: powers alone cannot fit XOR.
    recipe.features.interactions = isPlanar(example);
    switch (example) {
    case Example::Housing:
        recipe.label = {.column = "median_house_value", .above = 265000};
        recipe.features.columns = {"median_income", "total_rooms"};
        break;
    case Example::Diabetes:
        recipe.label = {.column = "diabetes", .positive = {"1"}};
        break;
    case Example::Digits:
        recipe.label = {.column = "label"};
        recipe.features.scaling = Scaling::MinMax;
        l2Option().put(recipe, 0.001);
        break;
    case Example::Iris:
    case Example::Penguins:
        // So few held-out rows would show hardly a mistake.
        recipe.label = {.column = "species"};
        recipe.validation.kind = ValidationKind::KFold;
        break;
    case Example::Credit:
        recipe.label = {.column = "default", .positive = {"Yes"}};
        break;
    case Example::Canvas:
        // A few painted points are nearly always separable, and all of them should count.
        recipe.validation.kind = ValidationKind::None;
        recipe.label = {.column = "class"};
        l2Option().put(recipe, 0.01);
        break;
    default:
        break;
    }
    return {recipe};
}

} // namespace cutpoint
