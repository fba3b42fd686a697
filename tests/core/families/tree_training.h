#pragma once

#include "core/families/list.h"
#include "core/model/json.h"
#include "tests/core/pipeline/runs.h"
#include "tests/core/trees/tree_data.h"

namespace cutpoint::test {

/// A family's model of the formula data, without the pipeline.
struct FormulaFit {
    FormulaFit(int classCount, const Settings& settings)
        : recipe(inForce(with({}, settings).recipe)), rows{.classes = FormulaData::classes(classCount)},
          model(familyOf(recipe).train({rows, encoder, x, recipe}, Job())) {}

    ModelPtr load(const QJsonObject& json) const { return familyOf(recipe).load(json, encoder); }

    /// Whether the loader refuses the saved model with one member replaced.
    bool refuses(const QString& key, const QJsonValue& value) const {
        QJsonObject members = model->save()[recipe.model.kind].toObject();
        members[key] = value;
        try {
            load({{recipe.model.kind, members}});
        } catch (const Damage&) {
            return true;
        }
        return false;
    }

    Encoder encoder{.terms = std::vector<Term>(4)};
    DesignMatrix x = denseOf<float>(FormulaData::rows, 4, FormulaData::cell);
    Recipe recipe;
    LabelledRows rows;
    ModelPtr model;
};

} // namespace cutpoint::test
