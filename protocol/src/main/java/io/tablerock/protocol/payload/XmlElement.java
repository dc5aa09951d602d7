package io.tablerock.protocol.payload;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.Value;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.MissingResourceException;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** A parsed XML element. Names are local: no document of this service tells elements apart by namespace alone. */
final class XmlElement {
    private final String name;
    private final Map<String, String> attributes = new HashMap<>();
    private final List<XmlElement> children = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();

    private XmlElement(String name) {
        this.name = name;
    }

    /** The root of a document, which must be called {@code rootName}. A document with a DTD is refused. */
    static XmlElement parse(Body body, String rootName, ServiceError ifMalformed) {

        try {
            // Given the bytes, the parser would report bad UTF-8 on stderr.
            String text = UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(body.array(), body.offset(), body.length()))
                    .toString();
            int doctype = text.indexOf("<!DOCTYPE");
            if (doctype >= 0 && text.lastIndexOf("<![CDATA[", doctype) < 0) {
                throw ifMalformed
                        .exception(); // The parser would refuse it too, but prints to stderr if it is cut short.
            }
            XmlElement root = read(newFactory()
                    .createXMLStreamReader(new StringReader(text.startsWith("\ufeff") ? text.substring(1) : text)));
            if (root.name.equals(rootName)) {
                return root;
            }
        } catch (CharacterCodingException | XMLStreamException | MissingResourceException malformed) {
            // The JDK's parser throws the last when it has no message for the fault that it found.
            throw ifMalformed.exception();
        }
        throw ifMalformed.exception();
    }

    String name() {
        return name;
    }

    String text() {
        return text.toString();
    }

    @Nullable
    String attribute(String attributeName) {
        return attributes.get(attributeName);
    }

    List<XmlElement> children() {
        return children;
    }

    @Nullable
    XmlElement child(String childName) {
        return children.stream()
                .filter(child -> child.name.equals(childName))
                .findFirst()
                .orElse(null);
    }

    /** The trimmed text of a child, or null if the child is absent or empty. */
    @Nullable
    String childText(String childName) {
        XmlElement child = child(childName);
        return child == null || child.text().isBlank() ? null : child.text().strip();
    }

    /** The value of a child that the document must have. */
    Value childValue(String childName, EdmType type) {
        String childText = childText(childName);
        Value value = childText == null ? null : Value.parse(type, childText);
        if (value == null) {
            throw (childText == null ? ServiceError.INVALID_XML_DOCUMENT : ServiceError.INVALID_XML_NODE_VALUE)
                    .exception();
        }
        return value;
    }

    /** This element, after checking that it has no child but those named. */
    XmlElement allowing(String... childNames) {
        if (!children.stream().map(XmlElement::name).allMatch(List.of(childNames)::contains)) {
            throw ServiceError.INVALID_XML_DOCUMENT.exception();
        }
        return this;
    }

    private static XMLInputFactory newFactory() {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty("jdk.xml.elementAttributeLimit", Limits.XML_ATTRIBUTES_MAX);
        // Declarations take quadratic time, and escape that limit unless they are attributes. The typo is the JDK's.
        factory.setProperty("add-namespacedecl-as-attrbiute", true);
        // From Java 24 these would refuse a text with 100,000 of &lt; and its like, the only entities without a DTD.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        return factory;
    }

    private static XmlElement read(XMLStreamReader reader) throws XMLStreamException {
        if ("1.1".equals(reader.getVersion())) {
            throw new XMLStreamException("XML 1.1 holds characters that could not be written back");
        }
        XmlElement document = new XmlElement("");
        Deque<XmlElement> open = new ArrayDeque<>(List.of(document));
        for (int elements = 0; reader.hasNext(); ) {
            switch (reader.next()) {
                case XMLStreamConstants.START_ELEMENT -> {
                    elements++;
                    XmlElement element = new XmlElement(reader.getLocalName());
                    for (int i = 0; i < reader.getAttributeCount(); i++) {
                        if (!XMLConstants.XMLNS_ATTRIBUTE.equals(reader.getAttributePrefix(i))) {
                            element.attributes.put(reader.getAttributeLocalName(i), reader.getAttributeValue(i));
                        }
                    }
                    open.element().children.add(element);
                    open.push(element);
                }
                case XMLStreamConstants.END_ELEMENT -> open.pop();
                case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA ->
                    open.element().text.append(reader.getText());
                // The parser keeps the name of each, as it does an element's.
                case XMLStreamConstants.PROCESSING_INSTRUCTION -> elements++;
                case XMLStreamConstants.DTD -> throw new XMLStreamException("a DTD");
                default -> {}
            }
            if (open.size() - 1 > Limits.XML_DEPTH_MAX || elements > Limits.XML_ELEMENTS_MAX) {
                throw new XMLStreamException("too deep or too long");
            }
        }
        return document.children.get(0);
    }
}
