#include "platform/svg/rewrite.hpp"

#include <gio/gio.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include <array>

#include "core/ascii.hpp"
#include "core/decimal.hpp"
#include "core/limits.hpp"
#include "core/wording.hpp"
#include "platform/base64.hpp"
#include "platform/cairo_picture.hpp"
#include "platform/picture_file.hpp"
#include "platform/svg/css.hpp"

namespace wm::svg {
namespace {

constexpr auto nowhere = std::string_view::npos;
constexpr int deepest = 256;
constexpr std::size_t longest_entity = 256;  // bytes; Illustrator's are addresses and styles
constexpr int most_gradients = 100;
constexpr std::size_t most_variables = 500;
constexpr std::size_t most_warnings = 5;

const char* chars(const xmlChar* text) { return text != nullptr ? reinterpret_cast<const char*>(text) : ""; }
const xmlChar* xml(const char* text) { return reinterpret_cast<const xmlChar*>(text); }
bool is_called(const xmlNode* node, std::string_view name) {
    return node->type == XML_ELEMENT_NODE && chars(node->name) == name;
}

std::string taken(xmlChar* text) {
    std::string copy = chars(text);
    xmlFree(text);
    return copy;
}

std::string attribute(const xmlNode* node, const char* name) { return taken(xmlGetProp(node, xml(name))); }

// A large picture needs the parser's limits lifted, and they are also its guard against entities that multiply. So only
// short, plain ones are declared, and any other is an error where it is used.
void declare_entity(void* context, const xmlChar* name, int type, const xmlChar* /*public_id*/,
                    const xmlChar* /*system_id*/, xmlChar* content) {
    const std::string_view text = chars(content);
    if (type == XML_INTERNAL_GENERAL_ENTITY && text.size() <= longest_entity && text.find_first_of("&<") == nowhere)
        xmlSAX2EntityDecl(context, name, type, nullptr, nullptr, content);
}

std::string png_url(Picture picture) {
    swap_red_and_blue(picture);
    std::string png;
    const auto append = [](void* bytes, const unsigned char* more, unsigned count) {
        static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(more), count);
        return CAIRO_STATUS_SUCCESS;
    };
    cairo_surface_write_to_png_stream(surface_on(picture).get(), append, &png);
    return "data:image/png;base64," + in_base64(png);
}

class Rewriter {
  public:
    Status run(xmlNode* root) {
        Variables variables;
        if (!gather_sheets(root, variables, 0))
            return bad_input(formatted("the SVG is nested deeper than the limit of {}", deepest));
        visit(root, variables);
        return {};
    }

    std::vector<std::string> lacking;

  private:
    // Says whether the tree is shallow enough.
    static bool gather_sheets(const xmlNode* node, Variables& variables, int depth) {
        if (is_called(node, "style")) add_variables(taken(xmlNodeGetContent(node)), variables);
        for (const xmlNode* child = node->children; child != nullptr; child = child->next) {
            if (child->type == XML_ELEMENT_NODE && (depth == deepest || !gather_sheets(child, variables, depth + 1)))
                return false;
        }
        return true;
    }

    void visit(xmlNode* node, const Variables& inherited) {
        Variables own;
        add_variables(attribute(node, "style"), own);
        const bool adds = !own.empty() && inherited.size() < most_variables;
        if (adds) own.insert(inherited.begin(), inherited.end());
        const Variables& variables = adds ? own : inherited;

        for (xmlAttr* one = node->properties; one != nullptr; one = one->next) {
            if (one->children == nullptr || std::string_view(chars(one->children->content)).find('(') == nowhere)
                continue;
            if (std::string_view(chars(one->name)) != "href") make_plain(one->children, variables);
        }
        for (xmlNode* child = node->children; child != nullptr; child = child->next) {
            if (child->type == XML_ELEMENT_NODE) visit(child, variables);
            if (child->type != XML_ELEMENT_NODE && is_called(node, "style")) make_plain(child, variables);
        }
        if (is_called(node, "image") || is_called(node, "feImage") || is_called(node, "use")) check_link(node);
        // In a switch it stands beside what other programs are to draw.
        if (is_called(node, "foreignObject") && !is_called(node->parent, "switch")) replace_html(node);
    }

    static void make_plain(xmlNode* text, const Variables& variables) {
        xmlNodeSetContent(text, xml(plain_css(chars(text->content), variables).c_str()));
    }

    // librsvg reads embedded pictures through whichever loaders are installed, so they become PNGs, as a browser shows
    // them. One that is a PNG already stays.
    void check_link(xmlNode* node) {
        const std::string link(ascii::trimmed(attribute(node, "href")));
        if (link.empty() || link.starts_with('#')) return;
        if (!link.starts_with("data:"))
            return lack(node, formatted("links to {}, which is not loaded; embed it", in_quotes(link)));
        const std::size_t data = link.find(";base64,");
        if (data == nowhere || link.starts_with("data:image/svg") || link.starts_with("data:image/png;base64,iVBOR"))
            return;
        gsize count = 0;
        const Owned<guchar, g_free> bytes(g_base64_decode(link.c_str() + link.find(',') + 1, &count));
        Result<Picture> picture = decode_picture({reinterpret_cast<const char*>(bytes.get()), count});
        if (!picture) return lack(node, picture.error().message);
        const xmlAttr* const href = xmlHasProp(node, xml("href"));
        xmlSetNsProp(node, href->ns, xml("href"), xml(png_url(std::move(*picture)).c_str()));
    }

    // Figma writes an angular gradient as HTML. Its other HTML only blurs what lies behind the logo.
    void replace_html(xmlNode* node) {
        const xmlNode* const box = xmlFirstElementChild(node);
        if (box == nullptr) return;
        const std::string style = attribute(box, "style");
        const bool is_bare = ascii::trimmed(taken(xmlNodeGetContent(node))).empty() &&
                             xmlChildElementCount(node) == 1 && is_called(box, "div") &&
                             xmlChildElementCount(const_cast<xmlNode*>(box)) == 0;
        if (is_bare && style.find("background") == nowhere) return;
        const auto side = [&](const char* name) {
            return static_cast<float>(parse_number(attribute(node, name)).value_or(1.0));
        };
        const Vec2 extent{side("width"), side("height")};
        const bool may_draw =
            is_bare && ++gradients_ <= most_gradients && std::isnormal(extent.x) && std::isnormal(extent.y);
        std::optional<Picture> gradient = may_draw ? conic_background(style, extent) : std::nullopt;
        if (!gradient) return lack(node, "holds HTML, which only a browser can draw; export the logo as a PNG");

        if (const std::size_t opacity = style.find("opacity:"); opacity != nowhere) {
            const std::string value = style.substr(opacity + 8, style.find(';', opacity) - opacity - 8);
            xmlSetProp(node, xml("opacity"), xml(value.c_str()));
        }
        xmlNodeSetContent(node, nullptr);
        xmlNodeSetName(node, xml("image"));
        xmlSetProp(node, xml("preserveAspectRatio"), xml("none"));
        xmlSetProp(node, xml("href"), xml(png_url(std::move(*gradient)).c_str()));
    }

    void lack(const xmlNode* node, const std::string& why) {
        if (lacking.size() < most_warnings)
            lacking.push_back(
                formatted("the <{}> on line {} is left out: it {}", chars(node->name), xmlGetLineNo(node), why));
    }

    int gradients_ = 0;
};

// An .svgz is gzip.
Result<std::string> unpacked(std::string_view bytes) {
    const Owned<GZlibDecompressor, g_object_unref> gzip(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP));
    std::string text;
    std::array<char, 65536> block{};
    for (GConverterResult state = G_CONVERTER_CONVERTED; state != G_CONVERTER_FINISHED;) {
        gsize read = 0;
        gsize written = 0;
        state = g_converter_convert(G_CONVERTER(gzip.get()), bytes.data(), bytes.size(), block.data(), block.size(),
                                    G_CONVERTER_INPUT_AT_END, &read, &written, nullptr);
        if (state == G_CONVERTER_ERROR) return bad_input("the SVG is damaged: it cannot be unpacked");
        if (text.append(block.data(), written).size() > limits::file_bytes)
            return bad_input(formatted("unpacks to more than the limit of {} MB", limits::file_bytes >> 20U));
        bytes.remove_prefix(read);
    }
    return text;
}

}  // namespace

Result<Rewritten> rewrite(std::string_view bytes) {
    const Result<std::string> text = bytes.starts_with("\x1F\x8B") ? unpacked(bytes) : std::string(bytes);
    if (!text) return text.error();
    const Owned<xmlParserCtxt, xmlFreeParserCtxt> parser(xmlNewParserCtxt());
    parser->sax->entityDecl = declare_entity;
    constexpr int options = XML_PARSE_HUGE | XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_NOCDATA | XML_PARSE_NOERROR |
                            XML_PARSE_NOWARNING | XML_PARSE_BIG_LINES;
    const Owned<xmlDoc, xmlFreeDoc> document(
        xmlCtxtReadMemory(parser.get(), text->data(), static_cast<int>(text->size()), nullptr, nullptr, options));
    xmlNode* const root = document ? xmlDocGetRootElement(document.get()) : nullptr;
    if (root == nullptr || !is_called(root, "svg")) {
        const xmlError* const error = xmlCtxtGetLastError(parser.get());
        if (error == nullptr || text->find("<svg") == nowhere)
            return bad_input("is not a PNG, JPEG, WebP or SVG image");
        return bad_input(formatted("the SVG is damaged: line {}: {}", error->line, ascii::trimmed(error->message)));
    }

    Rewriter rewriter;
    if (const Status done = rewriter.run(root); !done) return done.error();
    const Owned<xmlBuffer, xmlBufferFree> buffer(xmlBufferCreate());
    xmlNodeDump(buffer.get(), document.get(), root, 0, 0);
    return Rewritten{chars(xmlBufferContent(buffer.get())), std::move(rewriter.lacking)};
}

}  // namespace wm::svg
