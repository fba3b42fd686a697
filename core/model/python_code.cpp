#include "core/model/python_code.h"

namespace cutpoint {

QString PythonCode::use(const QString& module, const QString& name) {
    QStringList& names = imports["sklearn." + module];
    if (!names.contains(name))
        names << name;
    names.sort();
    return name;
}

void PythonCode::defineClassifier(const QString& definition) {
    use("base", "BaseEstimator");
    use("base", "ClassifierMixin");
    definitions << definition;
}

QString PythonCode::script() const {
    QStringList paragraphs = {R"("""An experiment from Cutpoint, in scikit-learn 1.3 or later, on the same rows.)"};
    paragraphs << caveats;
    paragraphs.back() += caveats.isEmpty() ? "\"\"\"" : "\n\"\"\"";

    const QString body = definitions.join("\n\n\n") + (definitions.isEmpty() ? "" : "\n\n\n") + steps.join("\n\n");
    QStringList lines = {"from pathlib import Path", ""};
    if (body.contains("np."))
        lines << "import numpy as np";
    lines << "import pandas as pd";
    for (const auto& [module, names] : imports)
        lines << "from " + module + " import " + names.join(", ");
    paragraphs << lines.join('\n') + (definitions.isEmpty() ? "" : "\n") << body;
    return paragraphs.join("\n\n") + '\n';
}

} // namespace cutpoint
