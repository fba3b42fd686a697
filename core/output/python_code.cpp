#include "core/output/python_code.h"

#include "core/output/csv.h"

#include <algorithm>

namespace cutpoint {

QString PythonCode::use(const QString& module, const QString& name) {
    QStringList& names = imports["sklearn." + module];
    if (!names.contains(name))
        names << name;
    names.sort();
    return name;
}

QString PythonCode::script() const {
    QStringList paragraphs = {R"("""An experiment from Cutpoint, in scikit-learn 1.8 or later, on the same rows.)"};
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

QString pythonText(const QString& text) {
    QString literal = "\"";
    for (const char32_t letter : text.toUcs4()) {
        if (letter == '"' || letter == '\\')
            literal += '\\';
        if (QChar::isPrint(letter) && (letter == ' ' || !QChar::isSpace(letter)))
            literal += QString::fromUcs4(&letter, 1);
        else
            literal += QString("\\U%1").arg(uint{letter}, 8, 16, QChar('0'));
    }
    return literal + '"';
}

QString pythonCell(const QString& text) {
    return pythonText(defused(text));
}

QString pythonItems(const QString& start, const QStringList& items, const QString& end) {
    constexpr qsizetype width = 110;
    if (QString line = start + items.join(", ") + end; line.size() <= width)
        return line;
    QStringList lines = {start, "   "};
    for (QString item : items) {
        if (lines.back().size() > 3 && lines.back().size() + item.size() >= width)
            lines << "   ";
        lines.back() += ' ' + item.replace('\n', "\n    ") + ',';
    }
    return lines.join('\n') + '\n' + end;
}

bool onlyCentres(const Run& run) {
    return run.recipe.features.scaling == Scaling::None && run.recipe.model.l1 > 0 && !staysSparse(run);
}

bool staysSparse(const Run& run) {
    const Encoder& encoder = run.fit->encoder;
    const auto plainAndSparse = [&](const Input& input) {
        const Cells& cells = *run.data->train.table->column(input.column).cells;
        return std::holds_alternative<SparseCells>(cells) && !input.logShift;
    };
    return encoder.sparse && std::ranges::none_of(encoder.terms, &Term::isProduct) &&
           std::ranges::all_of(encoder.inputs, plainAndSparse);
}

} // namespace cutpoint
