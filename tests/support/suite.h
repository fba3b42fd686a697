#pragma once

#include <QObject>
#include <QString>

#include <cmath>
#include <memory>

namespace cutpoint::test {

using SuiteFactory = std::unique_ptr<QObject> (*)();
bool addSuite(const char* name, SuiteFactory factory) noexcept;

/// A path under `tests/inputs`.
QString input(const QString& name);

/// Writes a file into a folder that is removed when the program ends, and returns its path.
QString scratchFile(const QString& name, const QByteArray& bytes);
QString scratchPath(const QString& name);

} // namespace cutpoint::test

/// Adds a Qt Test class to its folder's program. `test_core_io CsvTest` runs one class, and Qt Test's own arguments
/// may follow.
#define CUTPOINT_SUITE(Class)                                                                                          \
    [[maybe_unused]] static const bool added##Class =                                                                  \
        cutpoint::test::addSuite(#Class, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });

#define COMPARE_NEAR(actual, expected, tolerance)                                                                      \
    do {                                                                                                               \
        const double actualValue = (actual);                                                                           \
        const double expectedValue = (expected);                                                                       \
        QVERIFY2(std::abs(actualValue - expectedValue) <= (tolerance),                                                 \
                 qPrintable(QString("%1, wanted %2").arg(actualValue, 0, 'g', 12).arg(expectedValue, 0, 'g', 12)));    \
    } while (false)

/// The statement must throw an InputError whose message holds `words`.
#define VERIFY_REFUSED(statement, words)                                                                               \
    do {                                                                                                               \
        QString refusal = "nothing was refused";                                                                       \
        bool refused = false;                                                                                          \
        try {                                                                                                          \
            statement;                                                                                                 \
        } catch (const cutpoint::InputError& error) {                                                                  \
            refusal = error.message();                                                                                 \
            refused = true;                                                                                            \
        }                                                                                                              \
        QVERIFY2(refused&& refusal.contains(words), qPrintable(refusal));                                              \
    } while (false)
