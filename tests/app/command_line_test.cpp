#include "core/base/files.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QTest>

namespace cutpoint::test {
namespace {

Outputs runOn(const QString& data, const QStringList& more = {}, const QStringList& environment = {}) {
    return runCutpoint(QStringList{"run", scratchFile("empty.json", "{}"), "--set", "data.file=" + data} + more,
                       environment);
}

QJsonObject untimed(const Outputs& outputs) {
    QJsonObject report = outputs.report();
    report.remove("seconds");
    return report;
}

QByteArray linesOf(const QByteArray& header, int count, const std::function<QString(int)>& line) {
    QByteArray text = header + '\n';
    for (int row = 0; row < count; ++row)
        text += line(row).toUtf8() + '\n';
    return text;
}

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void badInputExitsWithTwoAndOneMessage() {
        const std::pair<QStringList, QString> cases[] = {{{"--set", "model.l3=1"}, "model.l3"},
                                                         {{"--set", "label.column=il"}, "“ill”"},
                                                         {{"--plots", scratchPath("p"), "--format", "gif"}, "gif"},
                                                         {{"--plots", scratchPath("p"), "--figure", "rocc"}, "“roc”"},
                                                         {{"--predictions", scratchPath("no/such.csv")}, "such.csv"},
                                                         {{"--hide", "band,dots"}, "“dots”"},
                                                         {{"--sections", "summery"}, "“summery”"},
                                                         {{"--motion", "epochs"}, "“epochs”"},
                                                         {{"--frames", "1"}, "--frames"},
                                                         {{"--size", "8.5"}, "--size"},
                                                         {{"--frobnicate"}, "frobnicate"}};
        for (const auto& [arguments, cause] : cases) {
            const Outputs outputs = runOn(input("clean.csv"), arguments);
            QCOMPARE(outputs.status, 2);
            QVERIFY2(outputs.error.contains(cause) && outputs.error.count('\n') == 1, qPrintable(outputs.error));
            QCOMPARE(outputs.out, QByteArray());
        }
    }

    void figuresNeedNoDisplay() {
        const std::pair<QString, QByteArray> formats[] = {
            {"png", "\x89PNG"}, {"svg", "<?xml"}, {"pdf", "%PDF"}, {"tiff", "II*"}, {"xlsx", "PK"}};
        for (const auto& [format, signature] : formats) {
            const QDir folder(scratchPath("figures"));
            QCOMPARE(runOn(input("clean.csv"), {"--plots", folder.path(), "--format", format}).status, 0);
            for (const char* name : {"loss", "accuracy", "confusion", "roc", "pr", "boundary", "scores"})
                QVERIFY(readFile(folder.filePath(name + ('.' + format))).startsWith(signature));
        }
    }

    void aSavedModelPredictsAsItWasTrained() {
        const QString model = scratchPath("a.cutmodel");
        const Outputs trained = runOn(input("regions.csv"), {"--set", "validation.kind=none", "--model", model});
        const QJsonValue counts = trained.report()["train"];
        const QByteArrayList lines = runCutpoint({"predict", model, input("regions.csv")}).out.trimmed().split('\n');
        QCOMPARE(lines.size(), 61);
        QCOMPARE(
            std::ranges::count_if(lines, [](const QByteArray& line) { return line.split(',').rbegin()[1] == "1"; }),
            counts["tp"].toInt() + counts["fp"].toInt());
    }

    void aModelThatHoldsRowsSaysSo() {
        const auto errorOf = [](const QString& kernel) {
            return runOn(input("regions.csv"), {"--set", "model.kind=svm", "--set", "model.kernel=" + kernel, "--model",
                                                scratchPath("b.cutmodel")})
                .error;
        };
        QVERIFY(errorOf("rbf").contains("holds training rows"));
        QVERIFY(!errorOf("linear").contains("holds training rows"));
    }

    void theResultIsTheSameInAnyLocaleAndWithAnyThreads() {
        const QString data = scratchFile("данные 数据.csv", readFile(input("students.csv")));
        for (const char* model : {"model.kind=logistic", "model.kind=forest"}) {
            const QJsonObject plain = untimed(runOn(data, {"--set", model}));
            QVERIFY(plain.contains("test"));
            QCOMPARE(untimed(runOn(data, {"--set", model, "--threads", "1"}, {"LC_ALL=C"})), plain);
            QCOMPARE(untimed(runOn(data, {"--set", model}, {"LC_ALL=de_DE.UTF-8"})), plain);
        }
    }

    void oddTablesGetARightResultOrAClearRefusal() {
        const std::pair<QByteArray, QString> refused[] = {
            {linesOf("ill", 20, [](int row) { return QString::number(row % 2); }), "feature"},
            {linesOf("x,ill", 20, [](int row) { return "?," + QString::number(row % 2); }), "“x”"},
            {"x,ill\n?,?\n?,?\n", "label"}};
        for (const auto& [text, cause] : refused) {
            const Outputs outputs = runOn(scratchFile("odd.csv", text));
            QCOMPARE(outputs.status, 2);
            QVERIFY2(outputs.error.contains(cause), qPrintable(outputs.error));
        }

        const QJsonObject twoRows = runOn(scratchFile("two.csv", "x,ill\n1.5,1\n2.5,0\n")).report();
        QCOMPARE(twoRows["train"]["accuracy"], 1);
        QCOMPARE(twoRows["fit"]["l2"], 0.5);
        QVERIFY(!twoRows["test"]["accuracy"].isDouble());

        const auto inUnit = [](const QString& unit) {
            const auto line = [&](int row) {
                return QString("%1%2,%3").arg(row % 7).arg(unit).arg(row % 7 + row % 3 > 4);
            };
            return runOn(scratchFile("units.csv", linesOf("x,ill", 100, line)))
                .report()
                .value("fit")["objective"]
                .toDouble(-1);
        };
        QVERIFY(inUnit("") > 0);
        COMPARE_NEAR(inUnit("e300"), inUnit(""), 1e-7);
        COMPARE_NEAR(inUnit("e-300"), inUnit(""), 1e-7);
    }
};

CUTPOINT_SUITE(CommandLineTest)

} // namespace cutpoint::test

#include "command_line_test.moc"
