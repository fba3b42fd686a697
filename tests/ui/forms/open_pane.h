#pragma once

#include "core/settings/fields.h"
#include "tests/support/form_user.h"
#include "tests/support/suite.h"
#include "ui/forms/settings_pane.h"
#include "ui/style/theme.h"

#include <QLabel>

namespace cutpoint::test {

/// A settings pane in sight, on a trained experiment.
struct OpenPane {
    explicit OpenPane(const Experiment& experiment) {
        setScreenTheme({});
        document.open(experiment);
        waitForTraining(document);
        pane.resize(pane.width(), 580);
        pane.show();
        pane.activateWindow();
        waitUntil([&] { return pane.isActiveWindow(); }, "the pane");
    }
    explicit OpenPane(Example example) : OpenPane(exampleExperiment(example)) {}
    explicit OpenPane(const QString& file) : OpenPane(Experiment{{.data = {.file = file}}}) {}

    const Recipe& recipe() const { return document.experiment().recipe; }
    bool shows(const QString& key) const { return pane.findChild<QWidget*>(key)->isVisible(); }
    QString note(const QString& key) const { return pane.findChild<QLabel*>(key)->text(); }
    QString choice(const QString& key) const { return pane.findChild<QComboBox*>(key)->currentText(); }
    const Run& run() const {
        waitForTraining(document);
        if (document.problem())
            throw InputError(*document.problem());
        return *document.view().run;
    }

    EagerDocument document;
    SettingsPane pane{document};
};

} // namespace cutpoint::test
