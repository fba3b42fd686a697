#include "core/base/random.h"
#include "core/base/warning_codes.h"
#include "core/output/predictions.h"
#include "core/pipeline/contributions.h"
#include "tests/core/output/runs.h"

#include <QTest>

namespace cutpoint::test {
namespace {

struct Population {
    double meanDose = 50;
    double shareUrban = 0.5;
    double shareWithoutAge = 0;
};

QString patients(const QString& name, int rows, int seed, const Population& population = {}) {
    Random random(seed);
    QByteArray csv = "dose,age,place,ill\n";
    for (int row = 0; row < rows; ++row) {
        const double dose = population.meanDose + 40 * (random.uniform() - 0.5);
        const double age = 20 + 60 * random.uniform();
        const bool urban = random.uniform() < population.shareUrban;
        const bool ill = (dose - 50) / 8 - (age - 50) / 20 + urban + 4 * (random.uniform() - 0.5) > 0.5;
        csv += QByteArray::number(dose) + ',' +
               (random.uniform() < population.shareWithoutAge ? QByteArray() : QByteArray::number(age)) +
               (urban ? ",urban," : ",rural,") + (ill ? "yes\n" : "no\n");
    }
    return scratchFile(name, csv);
}

QStringList differences(const SavedModel& model, const QString& path) {
    QStringList messages;
    for (const Warning& warning : predict(model, {.file = path}, Job()).warnings)
        if (warning.code == warning_codes::differsFromTraining)
            messages << warning.message;
    return messages;
}

} // namespace

class NewRowsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void reasonsAreTheLargestEffectsTowardsTheDecision_data() {
        QTest::addColumn<QByteArray>("settings");
        QTest::newRow("a sum") << QByteArray(R"({"features": {"degree": 2}})");
        QTest::newRow("products") << QByteArray(R"({"features": {"degree": 2, "interactions": true}})");
        QTest::newRow("forest") << QByteArray(R"({"model": {"kind": "forest"}})");
        QTest::newRow("many classes") << QByteArray(R"({"label": {"column": "band"}, "model": {"kind": "lda"}})");
    }
    void reasonsAreTheLargestEffectsTowardsTheDecision() {
        QFETCH(const QByteArray, settings);
        QString path = patients("train.csv", 200, 1);
        if (settings.contains("band")) {
            QByteArray csv = "x,y,band\n";
            for (int row = 0; row < 90; ++row)
                csv +=
                    QString("%1,%2,%3\n").arg(row + row % 7 * 4).arg(row * 5 % 11).arg(QChar('a' + row / 30)).toUtf8();
            path = scratchFile("bands.csv", csv);
        }
        const RunPtr run = runOn(path, settings);
        SavedModel model = modelOf(*run, 0.5);
        model.profile.clear();
        const Table scored = predict(model, {.file = path}, Job(), Reasons::Given).csv.table;
        int reasons = 0;
        for (const Row row : scored.allRows()) {
            const int call = static_cast<int>(scored.column("decision").value(row));
            const double sign = call == 0 && !run->train->many ? -1 : 1;
            auto effects = contributions(*run->fit, *run->train->table, row, Job(), call).features;
            std::erase_if(effects, [&](const Contribution& each) { return sign * each.effect <= 1e-5; });
            for (std::size_t place = 0; place < 3; ++place) {
                const QString reason = scored.column(QString("reason_%1").arg(place + 1)).text(row);
                QCOMPARE(reason.isEmpty(), place >= effects.size());
                if (reason.isEmpty())
                    continue;
                ++reasons;
                const auto named = std::ranges::find_if(
                    effects, [&](const Contribution& each) { return reason.split(' ').contains(each.feature); });
                QVERIFY(named != effects.end());
                COMPARE_NEAR(named->effect, effects[place].effect, 1e-5);
            }
        }
        QVERIFY(reasons > 50);
    }

    void theCommonestLevelCanBeAReason() {
        const QString path = patients("train.csv", 2000, 1, {.shareUrban = 0.3});
        for (const char* settings : {"{}", R"({"model": {"kind": "lda"}})", R"({"model": {"kind": "qda"}})"}) {
            const Table scored = predict(modelOf(*runOn(path, settings), 0.5),
                                         {.file = scratchFile("two.csv", "dose,age,place\n50,50,rural\n68,50,urban\n")},
                                         Job(), Reasons::Given)
                                     .csv.table;
            QCOMPARE(scored.column("reason_1").text(0), "place = rural");
            QCOMPARE(scored.column("reason_1").text(1), "high dose");
            QCOMPARE(scored.column("reason_2").text(1), "place = urban");
        }
    }

    void aColumnOfZerosAndOnesIsNamedWithItsValue() {
        const QString path = scratchFile(
            "smokers.csv", "smoker,ill\n" + QByteArray("1,yes\n1,yes\n1,no\n0,no\n0,no\n0,yes\n").repeated(20));
        const Table scored = predict(modelOf(*runOn(path), 0.5), {.file = path}, Job(), Reasons::Given).csv.table;
        QCOMPARE(scored.column("reason_1").text(0), "smoker = 1");
        QCOMPARE(scored.column("reason_1").text(3), "smoker = 0");
    }

    void rowsLikeThoseOfTrainingRaiseNoAlarm() {
        const SavedModel model = modelOf(*runOn(patients("train.csv", 300, 1)), 0.5);
        for (int seed = 2; seed < 22; ++seed)
            QCOMPARE(differences(model, patients("new.csv", seed * seed, seed)), QStringList());
    }

    void aSavedModelNamesWhatHasShifted() {
        saveModel(modelOf(*runOn(patients("train.csv", 1000, 1)), 0.5), scratchPath("drift.cutmodel"));
        const SavedModel model = loadModel(scratchPath("drift.cutmodel"));
        const auto said = [&](const Population& population) {
            return differences(model, patients("new.csv", 500, 2, population)).join('\n');
        };
        QVERIFY2(said({.meanDose = 65}).startsWith("“dose” is above"), qPrintable(said({.meanDose = 65})));
        QVERIFY(said({.meanDose = 65}).contains("Rows with a value unlike any in training"));
        QVERIFY(said({.meanDose = 40}).contains("or less in"));
        QVERIFY(said({.shareUrban = 0.8}).startsWith("“place” is"));
        QVERIFY(said({.shareWithoutAge = 0.4}).startsWith("“age” is missing in"));
        QVERIFY(!said({.shareWithoutAge = 0.4}).contains('\n'));
    }

    void twoSpellingsOfALevelAreNoDrift() {
        const SavedModel model = modelOf(*runOn(patients("train.csv", 300, 1)), 0.5);
        const QString path = scratchFile("spellings.csv", "dose,age,place\n50,40,Urban\n45,60,urban\n55,50,rural\n");
        QCOMPARE(differences(model, path), QStringList());
    }

    void eachRowNamesItsUnusualCells() {
        const SavedModel model = modelOf(*runOn(patients("train.csv", 300, 1)), 0.5);
        const QString path =
            scratchFile("odd.csv", "dose,age,place\n50,40,URBAN\n500,40,moon\n50,2,rural\n,,\n50,,rural\n");
        const Table scored = predict(model, {.file = path}, Job(), Reasons::Given).csv.table;
        QStringList unusual;
        for (const Row row : scored.allRows())
            unusual << scored.column("unusual").text(row);
        QCOMPARE(unusual.mid(0, 4), QStringList({"", "dose, place", "age", ""}));
    }
};

CUTPOINT_SUITE(NewRowsTest)

} // namespace cutpoint::test

#include "new_rows_test.moc"
