/* Reads Tiled's XML files into the tree that their JSON twins give. Tiled saves tilesets and templates as XML by
 * default, even for a map in JSON. */
#ifndef HASA_TILED_XML_H
#define HASA_TILED_XML_H

#include "yaml/document.h"

/* The root element as a map, whose "type" is the element's name. NULL after an error. */
const Node *hasa_read_tiled_xml(Reader *reader, const Source *source);

#endif
