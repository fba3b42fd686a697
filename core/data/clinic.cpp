#include "core/data/clinic.h"

#include "core/base/random.h"
#include "core/experiment/examples.h"

#include <cmath>
#include <vector>

namespace cutpoint {
namespace {

constexpr Row visitsOfPatient = 5;

struct Visit {
    double patient = 0;
    bool younger = false;
    double height = 0;
    double weight = 0;
    double marker = 0;
    bool treated = false;
    bool ill = false;
};

Visit visitAt(const DataSource& source, double noise, Row row) {
    const Row patient = row / visitsOfPatient;
    Random ofPatient = Random(source.seed).stream(patient);
    Random ofVisit = ofPatient.stream(row);
    const auto measure = [&](double mean, double spread) {
        return std::round(10 * ofVisit.normal(ofPatient.normal(mean, spread), noise * spread)) / 10;
    };
    const double share = source.balance.value_or(0.1);
    Visit visit{.patient = patient + 1.0, .younger = ofPatient.uniform() < 0.3};
    visit.ill = std::round((patient + 1) * share) > std::round(patient * share);
    visit.height = measure(170, 9);
    visit.weight = measure(75, 11);
    visit.marker = measure(!visit.ill ? 50 : visit.younger ? 55 : 72, 10);
    visit.treated = ofPatient.uniform() < (visit.ill ? 0.98 : 0.004);
    return visit;
}

} // namespace

Table clinicVisits(const DataSource& source, double noise) {
    std::vector<Visit> visits(source.rows);
    for (Row row = 0; row < visits.size(); ++row)
        visits[row] = visitAt(source, noise, row);
    const auto cells = [&]<class Cell>(Cell, auto member) {
        Buffer<Cell> values(visits.size());
        for (Row row = 0; row < visits.size(); ++row)
            values[row] = visits[row].*member;
        return values;
    };
    const auto numbers = [&](const QString& name, double Visit::* member) {
        return Column::ofNumbers(name, cells(0.0, member));
    };
    const auto flags = [&](const QString& name, bool Visit::* member, const QStringList& levels) {
        return Column::ofCategories(name, cells(std::int32_t{}, member), levels);
    };
    Column patient = numbers("patient", &Visit::patient);
    patient.identifier = true;
    Table table({patient, flags("age_group", &Visit::younger, {"older", "younger"}), numbers("height", &Visit::height),
                 numbers("weight", &Visit::weight), numbers("marker", &Visit::marker),
                 flags("treated", &Visit::treated, {"no", "yes"}), flags("ill", &Visit::ill, {"no", "yes"})},
                visits.size());
    table.name = choiceOf(source.example).label;
    table.ownLabel = "ill";
    return table;
}

} // namespace cutpoint
