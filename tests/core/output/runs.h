#pragma once

#include "core/pipeline/pipeline.h"
#include "core/settings/experiment_json.h"
#include "tests/support/suite.h"

#include <QJsonDocument>

namespace cutpoint::test {

/// A run on one file, with further settings as JSON.
inline RunPtr runOn(const QString& file, const QByteArray& settings = "{}") {
    Recipe recipe = experimentFromJson(QJsonDocument::fromJson(settings).object(), input("")).recipe;
    recipe.data.file = file;
    return Pipeline().run(recipe, Job());
}

} // namespace cutpoint::test
