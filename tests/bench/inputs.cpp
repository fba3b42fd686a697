#include "core/base/files.h"
#include "core/base/random.h"
#include "core/output/xlsx.h"
#include "tests/bench/bench.h"

#include <QFile>

#include <array>
#include <vector>

namespace cutpoint::bench {
namespace {

/// Skewed and correlated features, with a label that no line separates.
struct Sample {
    Sample(Random& random, int columns) : values(columns) {
        double last = 0;
        for (double& value : values)
            value = last = 0.5 * last + random.normal();
        positive = values[0] - values[1] * values[2] + values[3] + random.normal() > 1;
        values[3] = 100 * std::exp(values[3] / 2);
    }

    std::vector<double> values;
    bool positive;
};

QByteArray headerOf(int columns) {
    QByteArray header;
    for (int column = 1; column <= columns; ++column)
        header += "x" + QByteArray::number(column) + ',';
    return header + 'y';
}

QByteArray lineOf(const Sample& sample) {
    QByteArray line;
    for (const double value : sample.values)
        line += QByteArray::number(value, 'f', 4) + ',';
    return line + (sample.positive ? '1' : '0');
}

QString written(const QString& name, const QByteArray& header, int rows,
                const std::function<QByteArray(Random&)>& line) {
    QString path = scratchFolder() + '/' + name;
    if (!QFile::exists(path))
        writeFile(path, [&](QIODevice& file) {
            Random random(rows);
            file.write(header);
            for (int row = 0; row < rows; ++row)
                file.write(line(random) + '\n');
        });
    return path;
}

} // namespace

QString tallCsv(int rows) {
    return written(QString("tall-%1.csv").arg(rows), headerOf(12) + '\n', rows,
                   [](Random& random) { return lineOf({random, 12}); });
}

QString wideCsv(int columns) {
    return written(QString("wide-%1.csv").arg(columns), headerOf(columns) + '\n', 200,
                   [=](Random& random) { return lineOf({random, columns}); });
}

QString manyLevelsCsv(int rows) {
    return written(QString("levels-%1.csv").arg(rows), "shop," + headerOf(4) + '\n', rows, [=](Random& random) {
        const QByteArray shop = "s" + QByteArray::number(random.below(rows / 10));
        return QByteArray(shop + ',' + lineOf({random, 4}));
    });
}

QString censusCsv(int rows) {
    return written(
        QString("census-%1.csv").arg(rows), "a,b,c,d,e,f,g,h," + headerOf(6) + '\n', rows, [](Random& random) {
            const Sample sample(random, 6);
            QByteArray line;
            // A few levels are common, and the positives lean towards later ones.
            for (const int levels : {8, 16, 7, 14, 6, 5, 2, 43})
                line +=
                    "v" +
                    QByteArray::number(static_cast<int>(levels * std::pow(random.uniform(), sample.positive ? 2 : 3))) +
                    ',';
            return QByteArray(line + lineOf(sample));
        });
}

QString sparseLibsvm(int rows) {
    return written(QString("sparse-%1.libsvm").arg(rows), {}, rows, [](Random& random) {
        QByteArray cells;
        double margin = random.normal();
        for (std::uint32_t column = 1 + random.below(50); column <= 50'000; column += 1 + random.below(2000)) {
            cells += ' ' + QByteArray::number(column) + ":1";
            margin += column % 2 == 0 ? 0.5 : -0.5;
        }
        return QByteArray((margin > 0 ? "1" : "-1") + cells);
    });
}

QString workbook(int rows) {
    Sheet sheet{QString(headerOf(12)).split(',')};
    Random random(rows);
    for (int row = 0; row < rows; ++row) {
        auto& cells = sheet.rows.emplace_back();
        for (const QByteArray& number : lineOf({random, 12}).split(','))
            cells.push_back({{}, number.toDouble()});
    }
    QString path = scratchFolder() + QString("/book-%1.xlsx").arg(rows);
    writeFile(path, toXlsx(std::array{TitledSheet{"Data", sheet}}));
    return path;
}

} // namespace cutpoint::bench
