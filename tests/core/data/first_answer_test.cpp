#include "core/data/dataset.h"
#include "core/data/groups.h"
#include "core/data/label_guess.h"
#include "core/io/read_table.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QTest>

#include <set>

namespace cutpoint::test {
namespace {

/// Reads a CSV file whose cells `row` gives. Its random numbers are uniform.
TablePtr csvTable(const QString& header, int rows, const std::function<QVariantList(int, Random&)>& row,
                  DataSource source = {}) {
    QString text = header + '\n';
    Random random(1);
    for (int index = 0; index < rows; ++index)
        text += QVariant(row(index, random)).toStringList().join(',') + '\n';
    source.file = "table.csv";
    source.embedded = text.toUtf8();
    return std::make_shared<Table>(readTable(source, Job()));
}

/// "age:0 sex:2": each column's name and number of values, or 0 for measurements.
TablePtr shapedTable(const QString& shape) {
    QStringList names;
    QList<int> counts;
    for (const QString& column : shape.split(' ')) {
        names << column.section(':', 0, 0);
        counts << column.section(':', 1).toInt();
    }
    return csvTable(names.join(','), 60, [&](int row, Random& random) {
        QVariantList cells;
        for (qsizetype column = 0; column < names.size(); ++column)
            cells << (counts[column] > 0 ? QVariant(row % counts[column]) : QVariant(random.uniform()));
        return cells;
    });
}

const Warning& warningOf(const Dataset& data, const QString& code) {
    static const Warning none{WarningCode("none")};
    const auto found = std::ranges::find_if(data.warnings, [&](const Warning& each) { return each.code.name == code; });
    return found == data.warnings.end() ? none : *found;
}

/// 40 patients, with two to six visits each.
TablePtr visitsTable() {
    QList<int> patients;
    for (int patient = 0; patient < 40; ++patient)
        patients << QList<int>(2 + patient % 5, 100 + patient);
    return csvTable("patient,x,ill", static_cast<int>(patients.size()), [&](int row, Random& random) {
        const int patient = patients[row * 7 % patients.size()];
        return QVariantList{patient, random.uniform(), int{patient % 4 == 0}};
    });
}

bool shareAValue(const LabelledRows& first, const LabelledRows& second, const QString& name) {
    const Column& column = first.table->column(name);
    std::set<double> values;
    for (const Row row : first.rows)
        values.insert(column.value(row));
    return std::ranges::any_of(second.rows, [&](Row row) { return values.contains(column.value(row)); });
}

} // namespace

class FirstAnswerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theLabelIsWeighedByNamePlaceAndValues() {
        for (const auto& [shape, label] : std::initializer_list<std::pair<QString, QString>>{
                 {"id:60 Survived:2 Pclass:3 Sex:2 fare:0 port:3", "Survived"},
                 {"age:0 default:2 loan:2 y:2", "y"},
                 {"age:0 fbs:2 angina:2 thal:3 ahd:2", "ahd"},
                 {"id:60 low:2 age:0 ht:2 weight:0", "low"},
                 {"age:0 left:2 promoted:2 salary:3", "left"},
                 {"length:0 width:0 kind:3", "kind"},
                 {"age:0 sex:2 target:0", "target"},
                 {"time:0 status:2 treated:2 weight:0", "status"},
                 {"age:0 sick:2 sex:2", "sick"}})
            QCOMPARE(guessLabelColumn(*shapedTable(shape)).name, label);
    }

    void withoutAClearLeadTheCandidatesAreOffered() {
        const auto offered = [](const QString& shape) {
            try {
                return "guessed " + guessLabelColumn(*shapedTable(shape)).name;
            } catch (const InputError& error) {
                return error.remedy().value_or(Remedy()).choices.join(' ');
            }
        };
        QCOMPARE(offered("age:0 sex:2 cough:2 fever:2 weight:0"), "cough fever sex");
        QCOMPARE(offered("age:0 default:2 deposit:2"), "default deposit");
        QCOMPARE(offered("age:0 sex:2 charges:0"), "sex");
        QCOMPARE(offered("HeartDisease:2 bmi:0 SkinCancer:2"), "SkinCancer HeartDisease");
        QCOMPARE(offered("type:2 acidity:0 quality:6"), "type quality");
        QCOMPARE(offered("age:0 loan:2 online:2 card:2"), "card loan online");
        QCOMPARE(offered("age:0 status:2 time:0 etype:2"), "status etype");
        QCOMPARE(offered("x:0 y:0"), "");
    }

    void thePositiveClassIsNoControlOrNegation() {
        for (const QString pair :
             {"case,control", "disease,no disease", "ckd,notckd", "malignant,benign", "unhealthy,healthy",
              "abnormal,normal", "not healthy,healthy", "yes,no", "Dead,Alive"}) {
            const ValueCount common{pair.section(',', 0, 0), 90};
            const ValueCount rare{pair.section(',', 1), 10};
            QCOMPARE(guessPositive({}, common, rare), common.text);
            QCOMPARE(guessPositive({}, rare, common), common.text);
        }
        QCOMPARE(guessPositive({}, {"paid", 90}, {"unpaid", 10}), "unpaid");
        QCOMPARE(guessPositive({}, {"cat", 10}, {"dog", 90}), "cat");
        QCOMPARE(guessPositive({.labelledCodes = true}, {"cat", 10}, {"dog", 90}), "dog");
    }

    void identifiersAreNoFeatures() {
        const auto row = [](int index, Random&) {
            const int scattered = index * 37 % 601;
            return QVariantList{scattered,
                                scattered,
                                index % 8,
                                index % 50,
                                QString("n%1").arg(index % 100),
                                QString("t%1").arg(index % 25),
                                index % 50,
                                index % 2};
        };
        const QString header = "OrderNumber,income,admission_type_id,subject,family,town,number_of_visits,y";
        QCOMPARE(defaultFeatures(*csvTable(header, 400, row), "y").join(' '),
                 "income admission_type_id town number_of_visits");
        const auto numbered = [](int index, Random&) { return QVariantList{index + index / 50, index % 7, index % 2}; };
        QCOMPARE(defaultFeatures(*csvTable("a,b,y", 200, numbered), "y"), QStringList{"b"});
        const TablePtr typed = csvTable(header, 400, row, {.columns = {{"family", {ColumnRole::Category}}}});
        QVERIFY(defaultFeatures(*typed, "y").contains("family"));
    }

    void onlyIdsAndNamesAreSubjects() {
        const TablePtr table = csvTable("caseid,IDNumber,lipid,PT,animal,Surname,name,y", 300, [](int row, Random&) {
            const int scattered = row * 37 % 601;
            return QVariantList{scattered,
                                scattered,
                                scattered,
                                10 + row % 9,
                                row % 7,
                                QString(1 + row % 60, 'a'),
                                QString(1 + row % 25, 'b'),
                                row % 2};
        });
        QCOMPARE(defaultFeatures(*table, "y").join(' '), "lipid PT animal");
        QCOMPARE(findGroups(*table, "y", {})->column, "name");
    }

    void pricesAndGradesAreToldFromCodes() {
        const TablePtr table = csvTable("price,grade", 40, [](int row, Random&) {
            return QVariantList{row == 0  ? "99.99"
                                : row % 2 ? "9.99"
                                          : "19.99",
                                row == 0  ? "NA"
                                : row % 2 ? "LOW"
                                          : "MED"};
        });
        QCOMPARE(table->column("price").value(0), 99.99);
        QCOMPARE(table->column("grade").missingCodes, QStringList{"NA"});
    }

    void missingCodesAreFoundOnlyWhereTheyStandOut() {
        const auto row = [](int index, Random&) {
            const bool odd = index == 3;
            return QVariantList{odd ? 999 : 20 + index,
                                odd ? 99 : 20 + index,
                                index < 2 ? 98 + index : index % 4,
                                odd ? 500 : index % 9,
                                odd         ? "NA"
                                : index % 2 ? "fixed"
                                            : "normal",
                                odd         ? "NA"
                                : index % 2 ? "EU"
                                            : "APAC",
                                odd         ? "Na"
                                : index % 2 ? "Mg"
                                            : "K",
                                index % 2};
        };
        const QString header = "age,pulse,answer,slip,scan,region,element,y";
        const TablePtr table = csvTable(header, 50, row);
        QStringList found;
        for (const Column& column : table->columns())
            found << column.missingCodes.join('+');
        QCOMPARE(found.join(','), "999,,98+99,,NA,,,");
        QVERIFY(std::isnan(table->column("age").value(3)) && std::isnan(table->column("scan").value(3)));

        const Dataset data = makeDataset(table, nullptr, {});
        QVERIFY(warningOf(data, "far-cell").message.contains("“slip”: 500"));
        const TablePtr literal = csvTable(header, 50, row, {.columns = {{"age", {.literal = true}}}});
        const Dataset tested = makeDataset(table, literal, {.features = {.columns = QStringList{"age"}}});
        QVERIFY(warningOf(tested, "far-cell").message.contains("“age”: 999"));
    }

    void aPatientStaysOnOneSideOfEverySplit() {
        const TablePtr table = visitsTable();
        for (const bool shuffle : {true, false}) {
            const Recipe recipe{.validation = {.shuffle = shuffle}};
            const Dataset data = makeDataset(table, nullptr, recipe);
            QCOMPARE(data.features, QStringList{"x"});
            QVERIFY(hasWarning(data.warnings, "grouped-rows"));
            QVERIFY(!shareAValue(data.train, *data.test, "patient"));
            COMPARE_NEAR(1.0 * data.test->rows.size() / table->rowCount(), 0.2, 0.04);
            std::size_t tested = 0;
            for (const Split& split : Splitter(recipe).innerFolds(data.train)) {
                QVERIFY(!shareAValue(data.train.at(split.train), data.train.at(split.test), "patient"));
                QVERIFY(data.train.at(split.test).classes.rarest() > 0);
                tested += split.test.size();
            }
            QCOMPARE(tested, data.train.rows.size());
        }
        const Dataset loose = makeDataset(table, nullptr, {.validation = {.group = noGroup}});
        QVERIFY(shareAValue(loose.train, *loose.test, "patient"));
    }

    void groupsThatCannotWorkAreRefused() {
        const TablePtr table = visitsTable();
        VERIFY_REFUSED(makeDataset(table, nullptr, {.validation = {.group = "patent"}}), "Did you mean “patient”");
        VERIFY_REFUSED(makeDataset(table, nullptr, {.validation = {.group = "ill"}}), "also be the group");
        const Dataset data = makeDataset(table, nullptr, {.validation = {.kind = ValidationKind::KFold}});
        VERIFY_REFUSED(Splitter({}).folds(data.train, 11), "is in 10");
    }

    void copiesAreGroupedUnlessChanceExplainsThem() {
        const TablePtr twice = csvTable("id,a,b,y", 200, [](int row, Random&) {
            Random own(row % 100);
            return QVariantList{row, own.uniform(), own.uniform(), row % 2};
        });
        const Dataset data = makeDataset(twice, nullptr, {});
        QCOMPARE(groupCount(data.train), 80U);
        QVERIFY(!shareAValue(data.train, *data.test, "a"));
        QVERIFY(!findGroups(*twice, "y", {.shuffle = false}));

        const TablePtr ticks = csvTable("a,b,c,d,e,y", 200, [](int, Random& random) {
            QVariantList cells;
            for (int column = 0; column < 6; ++column)
                cells << static_cast<int>(3 * random.uniform());
            return cells;
        });
        QVERIFY(!findGroups(*ticks, "y", {}));

        const TablePtr votes = csvTable("a,b,c,d,e,f,g,h,i,j,k,l,m,n,y", 400, [](int row, Random& random) {
            QVariantList cells;
            for (int column = 0; column < 15; ++column)
                cells << int{random.uniform() < (row % 2 ? 0.88 : 0.12)};
            return cells;
        });
        QVERIFY(!findGroups(*votes, "y", {}));
    }

    void columnsThatGiveTheLabelAwayAreNamed() {
        const TablePtr table = csvTable("noise,strong,bill,ward,followup,y", 400, [](int row, Random& random) {
            const int ill = row % 4 == 0;
            const int slipped = row % 199 == 1 ? 1 - ill : ill;
            return QVariantList{random.uniform(),
                                random.uniform() + 0.7 * ill,
                                random.uniform() - 2 * slipped,
                                slipped   ? "icu"
                                : row % 3 ? "east"
                                          : "west",
                                ill ? QVariant(random.uniform()) : QVariant(""),
                                ill};
        });
        const Dataset data = makeDataset(table, nullptr, {.validation = {.kind = ValidationKind::None}});
        QVERIFY(warningOf(data, "near-leakage").message.contains(": “bill”, “ward”."));
        QVERIFY(warningOf(data, "missing-for-class").message.contains(": “followup”."));
    }

    void codesAndSmallHoldoutsGetAnOffer() {
        const Dataset data = makeDataset(shapedTable("age:0 pain:4 visits:15 y:2"), nullptr, {});
        const Remedy codes = warningOf(data, "possible-codes").remedy.value_or(Remedy());
        QCOMPARE(codes.choices, QStringList{"pain"});
        QCOMPARE(codes.value[0]["pain"]["type"], "category");
        QCOMPARE(warningOf(data, "few-held-out").remedy.value_or(Remedy()).value, "kfold");
    }
};

CUTPOINT_SUITE(FirstAnswerTest)

} // namespace cutpoint::test

#include "first_answer_test.moc"
