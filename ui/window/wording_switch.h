#pragma once

#include "core/base/wording.h"

#include <QObject>
#include <QPointer>

#include <vector>

namespace cutpoint {

class Document;

/// Rewords a window that is already built. Make it before any data is opened: it notes the texts that the controls have
/// then, in plain words, and so none of them can be the user's.
class WordingSwitch : public QObject {
    Q_OBJECT

public:
    /// Starts with the wording that was last chosen.
    WordingSwitch(QWidget& window, Document& document);
    ~WordingSwitch() override;

    void choose(Wording chosen);

private:
    struct Label {
        QPointer<QObject> owner;
        const char* property = nullptr; ///< null for an item of a list
        int item = 0;
        QString plain;
    };

    void note(Label label);

    Document& document_;
    std::vector<Label> labels_;
};

} // namespace cutpoint
