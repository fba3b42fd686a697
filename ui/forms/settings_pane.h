#pragma once

#include <QScrollArea>

#include <vector>

namespace cutpoint {

class Document;
class Section;

/// The left side of the window: every setting of the recipe, and the pinned runs. It sets its own width.
class SettingsPane : public QScrollArea {
    Q_OBJECT

public:
    explicit SettingsPane(Document& document, QWidget* parent = nullptr);

    /// Shows and focuses the editor of a field. False if the pane has none, as for the threshold or an import setting.
    bool reveal(const QString& key);

protected:
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fitText();

    Document& document_;
    std::vector<Section*> sections_;
};

} // namespace cutpoint
