#include "core/output/python_parts.h"

#include "core/output/csv.h"

#include <algorithm>

namespace cutpoint {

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

bool onlyCentres(const Run& run, const PythonEstimator& estimator) {
    return run.fit->recipe.features.scaling == Scaling::None && estimator.needsCentring && !staysSparse(run);
}

bool staysSparse(const Run& run) {
    const Encoder& encoder = run.fit->encoder;
    const auto plainAndSparse = [&](const Input& input) {
        const Cells& cells = *run.data->train.table->column(input.column).cells;
        return std::holds_alternative<SparseCells>(cells) && !input.logShift;
    };
    return encoder.sparse && std::ranges::none_of(encoder.terms, &Term::isProduct) &&
           columnsMarkedMissing(encoder).isEmpty() && std::ranges::all_of(encoder.inputs, plainAndSparse);
}

} // namespace cutpoint
