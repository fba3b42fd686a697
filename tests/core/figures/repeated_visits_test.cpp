#include "core/output/report_methods.h"
#include "core/pipeline/report.h"
#include "core/settings/fields.h"
#include "tests/core/figures/scenes.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QTest>

namespace cutpoint::test {

/// 213 visits of 40 patients. The expected values are from R 4.2, with the variances of `sandwich::vcovCL`.
class RepeatedVisitsTest : public QObject {
    Q_OBJECT

    static Experiment visits(const QJsonObject& settings) {
        Experiment experiment{{.data = {.file = input("repeated_visits.csv")}, .label = {.column = "ill"}}};
        for (auto setting = settings.begin(); setting != settings.end(); ++setting)
            experiment = edited(experiment, setting.key(), setting.value());
        return experiment;
    }

    static View scored(QJsonObject settings = {}) {
        settings["model.kind"] = "scores";
        settings["model.column"] = "score";
        return viewOf({visits(settings).recipe});
    }

    static Sheet numbers(const QString& id, const View& view, const Options& options = {}) {
        return numbersOf(*figureOf(id, view, options), {.threshold = 0.5});
    }

    static bool spans(const std::optional<Interval>& interval, double low, double high) {
        return interval && std::abs(interval->low - low) < 1e-5 && std::abs(interval->high - high) < 1e-5;
    }

    static QJsonValue reported(const View& view) { return report(*view.run, {0.5}, {}); }

    const View view_ = scored();

private Q_SLOTS:
    void theReportAndTheFiguresAgree() {
        const QJsonValue intervals = reported(view_)["train"]["intervals"];
        const Sheet table = numbers("metrics", view_);
        for (const auto& [key, name, low, high] : {std::tuple("recall", "Recall", 0.3870348, 0.7334701),
                                                   {"precision", "Precision", 0.4342881, 0.7423349},
                                                   {"accuracy", "Accuracy", 0.5054877, 0.7058756},
                                                   {"roc_auc", "AUC", 0.5991488, 0.7962761}}) {
            QVERIFY2(spans(Interval{intervals[key][0].toDouble(), intervals[key][1].toDouble()}, low, high), key);
            COMPARE_NEAR(*cellOf(table, name, "2.5%").number, low, 1e-5);
        }
        QVERIFY(spans(view_.run->train->intervalAt(Metric::Recall, 0.5), 0.3870348, 0.7334701));
        QVERIFY(figureOf("metrics", view_)->note.contains("same “patient”"));
        QVERIFY(methodsParagraph(*view_.run, {}).contains("Obuchowski"));
    }

    void withoutGroupsRowsAreIndependent() {
        const View free = scored({{"validation.group", "none"}});
        const Confusion counts = free.run->train->countsAt(0.5);
        QCOMPARE(free.run->train->intervalAt(Metric::Recall, 0.5)->low,
                 wilson(*valueOf(Metric::Recall, counts), counts.positives()).low);
        QVERIFY(!figureOf("metrics", free)->note.contains("patient"));
        COMPARE_NEAR(*cellOf(numbers("characteristics", free), "other, mean (SD)", "p").number, 8.3108906e-8, 1e-14);
    }

    void aTestFileHasGroupsOfItsOwn() {
        const View view =
            scored({{"validation.kind", "test-file"}, {"validation.data.file", input("repeated_visits.csv")}});
        QVERIFY(spans(view.run->test->ranking.rocAucInterval, 0.5991488, 0.7962761));
    }

    void aTestFileIsGroupedThoughNoTrainingPatientRepeats() {
        QByteArray once = "patient,score,other,shift,sex,rare,ill\n";
        for (int row = 0; row < 30; ++row)
            once += QString("Q%1,0.%2,1,day,m,no,%3\n").arg(row).arg(row * 7 % 30 + 10).arg(row % 2).toUtf8();
        QJsonObject settings{{"data.file", scratchFile("once.csv", once)},
                             {"validation.kind", "test-file"},
                             {"validation.data.file", input("repeated_visits.csv")}};
        const View view = scored(settings);
        QVERIFY(!view.run->data->train.groups);
        QVERIFY(spans(view.run->test->ranking.rocAucInterval, 0.5991488, 0.7962761));
        settings["validation.group"] = "none";
        QVERIFY(!scored(settings).run->test->thresholds.clusters());
    }

    void subgroupsRatesAndCalibration() {
        View bySex = view_;
        bySex.subgroups = "sex";
        const Sheet table = numbers("subgroups", bySex);
        QVERIFY(spans(cellOf(table, "f", "Flagged").interval, 0.2874154, 0.6685427));
        QVERIFY(spans(cellOf(table, "f", "Positive").interval, 0.3723763, 0.6923648));
        QVERIFY(
            spans(cellOf(numbers("rates", view_, {{"column", "sex"}}), "f", "Rate").interval, 0.3723763, 0.6923648));
        const QLineF bar = layersOf<Segments>(*figureOf("calibration", view_)).front().segments[6];
        QVERIFY(spans(Interval{bar.y1(), bar.y2()}, 0.2520302, 0.7190184));
        const Sheet fit = numbers("model-fit", view_);
        QVERIFY(spans(cellOf(fit, "Calibration slope", "Value").interval, 0.3303808, 0.9913419));
        QVERIFY(spans(cellOf(fit, "Calibration intercept", "Value").interval, -0.6739318, 0.6774161));
    }

    void markers() {
        const Options options{{"markers", "score,other"}, {"cutoff.score", "0.5"}};
        const Sheet table = numbers("marker-accuracy", view_, options);
        QVERIFY(spans(cellOf(table, "score", "Sensitivity").interval, 0.3870348, 0.7334701));
        QVERIFY(spans(cellOf(table, "score", "AUC").interval, 0.5991488, 0.7962761));
        const Sheet pairs = numbers("marker-pairs", view_, options);
        QVERIFY(spans(cellOf(pairs, "score − other", "AUC difference").interval, -0.1409723, 0.1339064));
        COMPARE_NEAR(*cellOf(pairs, "score − other", "p").number, 0.9580510, 1e-6);
    }

    void tableOneTestsPatientsAndNotVisits() {
        const Sheet table = numbers("characteristics", view_);
        COMPARE_NEAR(*cellOf(table, "other, mean (SD)", "p").number, 0.001140731852, 1e-9);
        COMPARE_NEAR(*cellOf(table, "shift, n (%)", "p").number, 0.05996154633, 1e-9);
        COMPARE_NEAR(*cellOf(table, "sex, n (%)", "p").number, 0.3211872095, 1e-9);
        QVERIFY(!cellOf(table, "rare, n (%)", "p").number); // two patients have it
        COMPARE_NEAR(*cellOf(numbers("associations", view_), "other", "p").number, 0.001015589327, 1e-9);
    }

    void correlationsAreTestedByGroups() {
        Options options{{"columns", "score,other"}, {"show", "pairs"}};
        // Taken as independent, the visits give 1e-5.
        COMPARE_NEAR(*cellOf(numbers("correlations", view_, options), "score", "p").number, 0.0302853723, 1e-9);
        options["method"] = "spearman";
        COMPARE_NEAR(*cellOf(numbers("correlations", view_, options), "score", "p").number, 0.0296445805, 1e-9);
    }

    void theWholeModelIsTestedByGroups() {
        Experiment experiment = visits({{"features.columns", QJsonArray{"score", "other"}}});
        const View all = viewOf({experiment.recipe});
        COMPARE_NEAR(reported(all)["fit"]["inference"]["p"].toDouble(), 0.0003872323, 1e-7);
        const Sheet fit = numbers("model-fit", all);
        COMPARE_NEAR(*cellOf(fit, "Wald's χ²", "Value").number, 15.712971, 1e-3);
        QVERIFY(std::ranges::none_of(fit.rows, [](const auto& row) { return row[0].text.startsWith("Hosmer"); }));

        // Their effective number is 10.99.
        QJsonArray twelve;
        for (int patient = 101; patient <= 112; ++patient)
            twelve << QString("P%1").arg(patient);
        experiment = edited(experiment, "data.filter",
                            QJsonArray{QJsonObject{{"column", "patient"}, {"is", "in"}, {"value", twelve}}});
        const QJsonValue few = reported(viewOf({edited(experiment, "validation.group", "patient").recipe}))["fit"];
        COMPARE_NEAR(few["inference"]["p"].toDouble(), 0.5135789, 1e-5);
        COMPARE_NEAR(few["odds_ratios"]["other"]["low"].toDouble(), 0.4442331, 1e-4);
        COMPARE_NEAR(few["odds_ratios"]["other"]["p"].toDouble(), 0.2339166, 1e-5);
    }
};

CUTPOINT_SUITE(RepeatedVisitsTest)

} // namespace cutpoint::test

#include "repeated_visits_test.moc"
