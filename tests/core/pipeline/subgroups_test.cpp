#include "core/data/strata.h"
#include "core/pipeline/subgroups.h"
#include "tests/core/pipeline/runs.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {
namespace {

QStringList describe(const Column& column, std::size_t rows) {
    QStringList parts;
    for (const auto& [name, positions] : strataOf(column, Table({column}, rows).allRows()))
        parts << QString("%1: %2").arg(name).arg(positions.size());
    return parts;
}

Column counting(double first, double step, std::size_t rows) {
    Buffer<double> values(rows);
    for (std::size_t row = 0; row < rows; ++row)
        values[row] = first + step * static_cast<double>(row);
    return Column::ofNumbers("x", values);
}

} // namespace

class SubgroupsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rowsAreDividedByLevelValueOrQuartile() {
        QCOMPARE(describe(Column::ofCategories("x", {2, -1, 0, 2}, {"(missing)", "b", "c"}), 4),
                 QStringList({"(missing): 1", "c: 2", "((missing)): 1"}));
        QCOMPARE(describe(Column::ofNumbers("x", {1, 0.5, NAN, 1}), 4),
                 QStringList({"0.5: 1", "1: 2", "(missing): 1"}));
        QCOMPARE(describe(counting(1, 1, 12), 12), QStringList({"1 to 3: 3", "4 to 6: 3", "7 to 9: 3", "10 to 12: 3"}));
        QCOMPARE(describe(counting(1, 1e-7, 12), 12).size(), 4);
    }

    void eachLevelHasItsOwnCountsAndTheFitStays() {
        const Experiment plain = with(exampleExperiment(Example::Credit),
                                      {{"features.columns", QJsonArray{"balance"}}, {"threshold.value", 0.2}});
        QJsonObject json = reportOf(with(plain, {{"subgroups", "student"}}));
        const QJsonObject levels = json.take("subgroups").toObject();
        QCOMPARE(json, reportOf(plain));

        const ScoredRowsPtr rows = Pipeline().run(plain.recipe, Job())->test;
        std::map<QString, std::array<int, 4>> counts;
        for (std::size_t i = 0; i < rows->rows.size(); ++i) {
            const Outcome outcome = outcomeOf(rows->labels[i], 1 / (1 + std::exp(-rows->scores[i])) >= 0.2);
            ++counts[rows->table->column("student").text(rows->rows[i])][static_cast<int>(outcome)];
        }
        QCOMPARE(levels.size(), 2);
        for (const auto& [level, cells] : counts)
            for (std::size_t cell = 0; const char* key : {"tp", "fp", "fn", "tn"})
                QCOMPARE(levels[level][key].toInt(), cells[cell++]);
    }

    void manyClassesKeepTheirRule() {
        const QJsonObject json =
            reportOf(with(exampleExperiment(Example::Penguins),
                          {{"subgroups", "sex"}, {"threshold.class", "Gentoo"}, {"threshold.value", 0.001}}));
        for (const QString cell : {"matrix/0/2", "matrix/1/2", "matrix/2/2", "matrix/0/0"}) {
            int sum = 0;
            for (const QJsonValue level : json["subgroups"].toObject())
                sum += valueAt(level, cell).toInt();
            QCOMPARE(sum, valueAt(json["test"], cell).toInt());
        }
        QVERIFY(valueAt(json, "test/by_class/Gentoo/fp").toInt() > 0);
    }

    void anUnknownColumnIsRefused() {
        QVERIFY_THROWS_EXCEPTION(InputError,
                                 reportOf(with(exampleExperiment(Example::Credit), {{"subgroups", "studnet"}})));
        const RunPtr run = runOf(Example::Credit);
        QVERIFY(!decisionMisfit(*run, {.subgroups = "student"}));
        QVERIFY(decisionMisfit(*run, {.subgroups = "studnet"})->message.contains("Did you mean “student”"));
    }

    void sexComesBeforeOtherColumns() {
        QCOMPARE(usualSubgroupColumn(*runOf(Example::Penguins)->train->table, "species"), "sex");
        QCOMPARE(usualSubgroupColumn(*runOf(Example::Credit)->train->table, "default"), "student");
    }

    void costsAddUp() {
        const QJsonObject json =
            reportOf(with(exampleExperiment(Example::Diabetes),
                          {{"threshold.rule", "cost"}, {"threshold.fp_cost", 2}, {"threshold.fn_cost", 7}}));
        const auto count = [&](const char* key) { return json["test"][key].toDouble(); };
        QCOMPARE(json["cost"], QJsonValue(QJsonObject{{"total", 2 * count("fp") + 7 * count("fn")},
                                                      {"flagging_all", 2 * (count("fp") + count("tn"))},
                                                      {"flagging_none", 7 * (count("fn") + count("tp"))}}));
    }
};

CUTPOINT_SUITE(SubgroupsTest)

} // namespace cutpoint::test

#include "subgroups_test.moc"
