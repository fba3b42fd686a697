#include "core/base/warning_codes.h"
#include "core/families/linear/crude.h"
#include "core/families/list.h"
#include "core/features/spline.h"
#include "core/model/json.h"
#include "core/output/model_json.h"
#include "core/pipeline/contributions.h"
#include "tests/core/pipeline/runs.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QTest>

namespace cutpoint::test {

/// The values are R's: `glm`, `splines::ns` and `sandwich::vcovCL`, on 360 simulated visits of 120 patients.
class RiskFactorsTest : public QObject {
    Q_OBJECT

    static Experiment visits(const char* features, const Settings& more = {}) {
        Settings settings{{"validation.group", "none"},
                          {"features.columns", QJsonArray{"age", "sex", "ward", "smoker", "dose"}}};
        const QJsonObject given = QJsonDocument::fromJson(features).object();
        for (const QString& key : given.keys())
            settings.emplace_back("features." + key, given[key]);
        return with(with({{.data = {.file = input("risk.csv")}, .label = {.column = "ill"}}}, settings), more);
    }

    static QJsonValue fitOf(const char* features, const Settings& more = {}) {
        return reportOf(visits(features, more))["fit"];
    }

    static double numberAt(const QJsonValue& fit, const QString& path) {
        return valueAt(fit, "odds_ratios/" + path).toDouble(NAN);
    }
    static double logOddsOf(const QJsonValue& fit, const QString& term) {
        return std::log(numberAt(fit, term + "/value"));
    }

private Q_SLOTS:
    void unitsScaleCrudeAndAdjustedRatios() {
        const QJsonValue fit = fitOf(R"({"units": {"AGE": 10}})");
        COMPARE_NEAR(logOddsOf(fit, "age"), 0.3556087280, 1e-6);
        COMPARE_NEAR(numberAt(fit, "age/standard_error"), 0.0677341567, 1e-6);
        COMPARE_NEAR(logOddsOf(fit, "age/crude"), 0.36274233, 1e-7);
        COMPARE_NEAR(numberAt(fit, "age/crude/standard_error"), 0.063107370, 1e-7);
        COMPARE_NEAR(valueAt(fit, "inference/bic").toDouble(), 466.417645, 1e-5);
        COMPARE_NEAR(valueAt(fit, "inference/nagelkerke").toDouble(), 0.227550672, 1e-7);
        QCOMPARE(fit["coefficients"], fitOf("{}")["coefficients"]);
    }

    void crudeRatiosOfEveryKindOfColumn_data() {
        QTest::addColumn<QString>("term");
        QTest::addColumn<QByteArray>("features");
        QTest::addColumn<double>("logOdds");
        QTest::addColumn<double>("error");
        QTest::addColumn<double>("clustered");
        const auto add = [](const char* term, const QByteArray& features) -> QTestData& {
            return QTest::newRow(term) << term << features;
        };
        add("age", "{}") << 0.036274233 << 0.0063107370 << 0.00694674207;
        add("ward=C", "{}") << 1.091881743 << 0.268782371 << 0.296848590;
        add("smoker", "{}") << 0.0820131517 << 0.218119804 << 0.216497674;
        add("log(dose)", R"({"log": ["dose"]})") << 0.592887461 << 0.181380377 << 0.190093965;
        add("age^2", R"({"degree": 2})") << 0.000800849364 << 0.00038467421 << 0.000425951615;
    }

    void crudeRatiosOfEveryKindOfColumn() {
        QFETCH(QString, term);
        QFETCH(QByteArray, features);
        QFETCH(double, logOdds);
        QFETCH(double, error);
        QFETCH(double, clustered);
        const QJsonValue fit = fitOf(features);
        COMPARE_NEAR(logOddsOf(fit, term + "/crude"), logOdds, 1e-5 * error);
        COMPARE_NEAR(numberAt(fit, term + "/crude/standard_error"), error, 1e-5 * error);
        COMPARE_NEAR(numberAt(fitOf(features, {{"validation.group", "patient"}}), term + "/crude/standard_error"),
                     clustered, 1e-5 * error);
    }

    /// These start from a sample of the rows, and one column has a far cell.
    void crudeRatiosOfManyRowsAreThoseOfAFitAlone() {
        QByteArray csv = "a,skewed,far,y\n";
        Random random(3);
        for (int row = 0; row < 110'000; ++row) {
            const double a = random.uniform();
            const double skewed = std::pow(random.uniform(), -0.6);
            const bool positive = row == 5 || random.uniform() < 0.01 + 0.05 * a + 0.002 * skewed;
            csv += QByteArray::number(a) + ',' + QByteArray::number(skewed) + ',' +
                   QByteArray::number(row == 5 ? 1e7 : a + random.uniform()) + (positive ? ",1\n" : ",0\n");
        }
        const Job job;
        const RunPtr run =
            Pipeline().run({.data = {.file = scratchFile("many.csv", csv)}, .label = {.column = "y"}}, job);
        const Inference inference = infer(*run->fit, *run->data, job);
        for (const int column : {0, 1, 2}) {
            const Estimate quick = crudeEstimates(*inference.exact, column).front();
            const std::unique_ptr<ExactFit> alone = fitAlone(*inference.exact, column);
            const Estimate exact = alone->estimates(alone->coefficients).front();
            COMPARE_NEAR(quick.logOdds, exact.logOdds, 1e-3 * exact.standardError);
            COMPARE_NEAR(quick.standardError, exact.standardError, 2e-3 * exact.standardError);
        }
    }

    void aCrudeRatioThatSeparatesIsNull() {
        const Experiment experiment{{.data = {.file = input("zerocell.csv")}, .label = {.column = "sick"}}};
        const QJsonValue fit = reportOf(experiment)["fit"];
        QVERIFY(valueAt(fit, "odds_ratios/ward=C/crude/value").isNull());
        QVERIFY(numberAt(fit, "ward=B/crude/value") > 0 && numberAt(fit, "ward=C/vif") > 1);
        // Firth's estimate adds a half to each cell: 2 of 2 are ill in ward C, and 16 of 39 in ward A.
        COMPARE_NEAR(numberAt(reportOf(with(experiment, {{"model.firth", true}}))["fit"], "ward=C/crude/value"),
                     (2.5 / 0.5) / (16.5 / 23.5), 1e-4);
    }

    void productsOfNumbersAndCategories() {
        const QJsonValue fit = fitOf(R"({"products": [["age", "sex"], ["smoker", "ward"]], "units": {"age": 10}})");
        COMPARE_NEAR(valueAt(fit, "inference/aic").toDouble(), 442.931085, 1e-5);
        COMPARE_NEAR(logOddsOf(fit, "age*sex=m"), 0.1914570017, 1e-5);
        COMPARE_NEAR(logOddsOf(fit, "sex=m"), -0.9127706863, 1e-5);
        COMPARE_NEAR(numberAt(fit, "sex=m/standard_error"), 0.7642405069, 1e-5);
        COMPARE_NEAR(logOddsOf(fit, "smoker*ward=C"), -0.0940936550, 1e-5);
        COMPARE_NEAR(numberAt(fit, "sex=m/vif"), 9.09994210, 1e-4);
        COMPARE_NEAR(numberAt(fit, "smoker*ward=B/vif"), 2.62556083, 1e-4);
        QVERIFY(valueAt(fit, "odds_ratios/age*sex=m/crude").isUndefined());
    }

    void aProductOfThreeBringsThoseOfTwo() {
        const QJsonValue fit = fitOf(R"({"products": [["age", "sex", "ward"], ["sex", "age"]]})");
        COMPARE_NEAR(valueAt(fit, "inference/aic").toDouble(), 441.164714, 1e-5);
        COMPARE_NEAR(logOddsOf(fit, "sex=m*ward=C"), 2.25368560920, 1e-4);
        COMPARE_NEAR(numberAt(fit, "age*sex=m*ward=B/standard_error"), 0.0401094490, 1e-6);
    }

    void theSplinesBasisIsThatOfNs() {
        const Buffer<double> x{1, 2, 4, 7, 11, NAN, 16, 22, 29, 37};
        const std::vector<std::tuple<int, double, std::vector<double>>> cases{
            {2, -3, {-0.2077867316, 0.120650360}},
            {2, 20, {0.5726691489, -0.070438028}},
            {5, 5.5, {0.3228238565, 0.0103774325, -0.174066127, 0.487955865, -0.3138897374}},
            {5, 20, {0.0307322929, 0.5417320851, 0.374154786, 0.102118626, -0.0487377897}},
            {5, 50, {0, 0, -1.364897253, 0.629466069, 1.7354311837}}};
        for (const auto& [degreesOfFreedom, at, wanted] : cases)
            for (int number = 1; number <= degreesOfFreedom; ++number)
                COMPARE_NEAR(SplineBasisFunction(splineKnots(x, degreesOfFreedom), number)(at), wanted[number - 1],
                             1e-8);
    }

    void splinesMatchNs() {
        const QJsonValue fit = fitOf(R"({"splines": {"age": 3}})");
        COMPARE_NEAR(valueAt(fit, "inference/aic").toDouble(), 437.40964, 1e-5);
        COMPARE_NEAR(logOddsOf(fit, "ns(age)2"), 1.3225583692, 1e-5);
        COMPARE_NEAR(numberAt(fit, "ns(age)3/standard_error"), 0.4623961694, 1e-5);
        COMPARE_NEAR(logOddsOf(fitOf(R"({"splines": {"dose": 4}, "log": ["dose"]})"), "ns(log(dose))3"), 1.2476453462,
                     1e-5);
        COMPARE_NEAR(
            valueAt(fitOf(R"({"splines": {"age": 3}, "products": [["sex", "age"]]})"), "inference/aic").toDouble(),
            440.99319, 1e-5);
    }

    void whatCannotBeFittedIsNamed() {
        for (const char* features : {R"({"splines": {"smoker": 3}})", R"({"products": [["age", "patient"]]})"}) {
            const RunPtr run = Pipeline().run(visits(features).recipe, Job());
            QCOMPARE(std::ranges::count(run->warnings, warning_codes::omittedTerm, &Warning::code), 1);
            QCOMPARE(run->fit->encoder.terms.size(), 6U);
        }
        VERIFY_REFUSED(fitOf(R"({"splines": {"ward": 3}})"), "holds categories (features.splines)");
        VERIFY_REFUSED(fitOf(R"({"units": {"ward": 3}})"), "holds categories (features.units)");
        VERIFY_REFUSED(fitOf(R"({"splines": {"age": 2.5}})"), "a whole number from 1 to 10");
        VERIFY_REFUSED(fitOf(R"({"units": {"age": 0}})"), "must be a number from");
        VERIFY_REFUSED(fitOf(R"({"products": ["age", "sex"]})"), "a list of lists");
        VERIFY_REFUSED(fitOf(R"({"products": [["age", "Age"]]})"), "twice");
        VERIFY_REFUSED(fitOf(R"({"products": [["age", "wart"]]})"), "“ward”");
    }

    void everyFamilyTakesThem_data() {
        QTest::addColumn<QString>("kind");
        for (const ModelFamily& family : families())
            if (family.input({.model = {.kind = family.id}}).usesFeatures() && family.id != "best")
                QTest::newRow(qPrintable(family.id)) << family.id;
    }

    void everyFamilyTakesThem() {
        QFETCH(QString, kind);
        const char* features = R"({"splines": {"age": 3}, "products": [["sex", "age"], ["ward", "dose"]]})";
        const RunPtr run = Pipeline().run(visits(features, {{"model.kind", kind}}).recipe, Job());
        const QStringList names = run->fit->encoder.termNames();
        QVERIFY(names.contains("sex=m*ns(age)3") && names.contains("ward=C*dose") && !names.contains("age"));
        QVERIFY(run->train->rocAuc() > 0.6);
        const ScoredRows& test = *run->test;
        QCOMPARE(score(fitFromJson(fitToJson(*run->fit)), *test.table, test.rows, Job()).binary(), test.scores);
        COMPARE_NEAR(contributions(*run->fit, *test.table, test.rows.front(), Job()).score, test.scores.front(), 1e-5);
    }

    void aSplinesTermsExplainARowTogether() {
        const RunPtr run = Pipeline().run(visits(R"({"splines": {"age": 3}})").recipe, Job());
        const Contributions parts = contributions(*run->fit, *run->train->table, run->train->rows.front(), Job());
        double sum = parts.typical;
        for (const Contribution& part : parts.features)
            sum += part.effect;
        QVERIFY(parts.additive);
        COMPARE_NEAR(sum, run->train->scores.front(), 1e-9);
    }

    void damagedSplinesAreRefused() {
        const RunPtr run =
            Pipeline().run(visits(R"({"splines": {"age": 3}, "products": [["sex", "age"]]})").recipe, Job());
        const std::vector<void (*)(Encoder&)> spoilers{
            [](Encoder& encoder) { encoder.inputs[0].knots.pop_back(); },
            [](Encoder& encoder) { encoder.inputs[0].knots[1] = encoder.inputs[0].knots[0]; },
            [](Encoder& encoder) { encoder.terms.back().parts.pop_back(); },
            [](Encoder& encoder) { encoder.terms.back().parts.back() = 2; }};
        for (const auto spoil : spoilers) {
            Fit fit = *run->fit;
            spoil(fit.encoder);
            QVERIFY_THROWS_EXCEPTION(Damage, fitFromJson(fitToJson(fit)));
        }
    }
};

CUTPOINT_SUITE(RiskFactorsTest)

} // namespace cutpoint::test

#include "risk_factors_test.moc"
