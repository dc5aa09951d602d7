package io.tablerock.protocol.model;

/**
 * Every error that the service answers with. Clients match on codes and on texts, so both are Azure's to the letter.
 *
 * @see <a href="https://learn.microsoft.com/rest/api/storageservices/table-service-error-codes">Table error codes</a>
 */
public enum ServiceError {
    INVALID_INPUT(400, "InvalidInput", "One of the request inputs is not valid."),
    INVALID_PAYLOAD(400, "InvalidInput", "An error occurred while processing this request."),
    INVALID_QUERY_SYNTAX(400, "InvalidInput", "Bad Request - Error in query syntax."),
    TOO_MANY_CHANGES(
            400, "InvalidInput", "The batch request operation exceeds the maximum 100 changes per change set."),
    OUT_OF_RANGE_INPUT(400, "OutOfRangeInput", "One of the request inputs is out of range."),
    RESOURCE_NAME_LENGTH(
            400, "OutOfRangeInput", "The specified resource name length is not within the permissible limits."),
    // The misspelling is Azure's.
    INVALID_RESOURCE_NAME(400, "InvalidResourceName", "The specifed resource name contains invalid characters."),
    PROPERTIES_NEED_VALUE(400, "PropertiesNeedValue", "The values are not specified for all properties in the entity."),
    PROPERTY_NAME_INVALID(400, "PropertyNameInvalid", "The property name is invalid."),
    PROPERTY_NAME_TOO_LONG(400, "PropertyNameTooLong", "The property name exceeds the maximum allowed length (255)."),
    PROPERTY_VALUE_TOO_LARGE(
            400,
            "PropertyValueTooLarge",
            "The property value exceeds the maximum allowed size (64KB). If the property value is a string, it is UTF-16 encoded and the maximum number of characters should be 32K or less."),
    ENTITY_TOO_LARGE(400, "EntityTooLarge", "The entity is larger than the maximum allowed size (1MB)."),
    TOO_MANY_PROPERTIES(
            400,
            "TooManyProperties",
            "The entity contains more properties than allowed. Each entity can include up to 252 properties to store data. Each entity also has 3 system properties."),
    DUPLICATE_PROPERTIES(400, "DuplicatePropertiesSpecified", "A property is specified more than one time."),
    DUPLICATE_ROW(
            400,
            "InvalidDuplicateRow",
            "The batch request contains multiple changes with same row key. An entity can appear only once in a batch request."),
    DIFFERENT_PARTITIONS(
            400,
            "CommandsInBatchActOnDifferentPartitions",
            "All commands in a batch must operate on same entity group."),
    X_METHOD_NOT_USING_POST(
            400, "XMethodNotUsingPost", "The request uses X-HTTP-Method with an HTTP verb other than POST."),
    X_METHOD_INCORRECT_VALUE(400, "XMethodIncorrectValue", "The specified X-HTTP-Method is invalid."),
    X_METHOD_INCORRECT_COUNT(400, "XMethodIncorrectCount", "More than one X-HTTP-Method is specified."),
    INVALID_XML_DOCUMENT(400, "InvalidXmlDocument", "XML specified is not syntactically valid."),
    INVALID_XML_NODE_VALUE(
            400,
            "InvalidXmlNodeValue",
            "The value provided for one of the XML nodes in the request body was not in the correct format."),
    INVALID_HEADER_VALUE(
            400, "InvalidHeaderValue", "The value provided for one of the HTTP headers was not in the correct format."),
    MISSING_REQUIRED_HEADER(400, "MissingRequiredHeader", "A required HTTP header was not specified."),
    INVALID_QUERY_PARAMETER_VALUE(
            400,
            "InvalidQueryParameterValue",
            "Value for one of the query parameters specified in the request URI is invalid."),
    INVALID_URI(400, "InvalidUri", "The requested URI does not represent any resource on the server."),
    MALFORMED_AUTHORIZATION(
            400,
            "InvalidAuthenticationInfo",
            "The authentication information was not provided in the correct format. Verify the value of Authorization header."),
    TOKEN_REJECTED(
            401,
            "InvalidAuthenticationInfo",
            "Server failed to authenticate the request. Please refer to the information in the www-authenticate header."),
    AUTHENTICATION_FAILED(
            403,
            "AuthenticationFailed",
            "Server failed to authenticate the request. Make sure the value of Authorization header is formed correctly including the signature."),
    AUTHORIZATION_FAILURE(403, "AuthorizationFailure", "This request is not authorized to perform this operation."),
    PERMISSION_MISMATCH(
            403,
            "AuthorizationPermissionMismatch",
            "This request is not authorized to perform this operation using this permission."),
    SOURCE_IP_MISMATCH(
            403,
            "AuthorizationSourceIPMismatch",
            "This request is not authorized to perform this operation using this source IP %s."),
    PROTOCOL_MISMATCH(
            403,
            "AuthorizationProtocolMismatch",
            "This request is not authorized to perform this operation using this protocol."),
    SERVICE_MISMATCH(
            403,
            "AuthorizationServiceMismatch",
            "This request is not authorized to perform this operation using this service."),
    RESOURCE_TYPE_MISMATCH(
            403,
            "AuthorizationResourceTypeMismatch",
            "This request is not authorized to perform this operation using this resource type."),
    WRITE_TO_SECONDARY(403, "InsufficientAccountPermissions", "Write operations are not allowed."),
    CORS_PREFLIGHT_FAILURE(403, "CorsPreflightFailure", "CORS not enabled or no matching rule found for this request."),
    RESOURCE_NOT_FOUND(404, "ResourceNotFound", "The specified resource does not exist."),
    TABLE_NOT_FOUND(404, "TableNotFound", "The table specified does not exist."),
    METHOD_NOT_ALLOWED(405, "MethodNotAllowed", "The requested method is not allowed on the specified resource."),
    UNSUPPORTED_HTTP_VERB(405, "UnsupportedHttpVerb", "The resource doesn't support the specified HTTP verb."),
    TABLE_ALREADY_EXISTS(409, "TableAlreadyExists", "The table specified already exists."),
    TABLE_BEING_DELETED(409, "TableBeingDeleted", "The specified table is being deleted. Try operation later."),
    RESOURCE_ALREADY_EXISTS(409, "ResourceAlreadyExists", "The specified resource already exists."),
    ENTITY_ALREADY_EXISTS(409, "EntityAlreadyExists", "The specified entity already exists."),
    UPDATE_CONDITION_NOT_SATISFIED(
            412, "UpdateConditionNotSatisfied", "The update condition specified in the request was not satisfied."),
    REQUEST_BODY_TOO_LARGE(
            413, "RequestBodyTooLarge", "The request body is too large and exceeds the maximum permissible limit."),
    JSON_NOT_SUPPORTED(415, "JsonFormatNotSupported", "JSON format is not supported."),
    JSON_VERBOSE_NOT_SUPPORTED(415, "JsonVerboseFormatNotSupported", "JSON verbose format is not supported."),
    ATOM_NOT_SUPPORTED(415, "AtomFormatNotSupported", "Atom format is not supported."),
    INTERNAL_ERROR(500, "InternalError", "Server encountered an internal error. Please try again after some time."),
    OPERATION_TIMED_OUT(500, "OperationTimedOut", "The operation could not be completed within the permitted time."),
    NOT_IMPLEMENTED(501, "NotImplemented", "The requested operation is not implemented on the specified resource."),
    SERVER_BUSY(503, "ServerBusy", "The server is currently unable to receive requests. Please retry your request.");

    private final int status;
    private final String code;
    private final String text;

    ServiceError(int status, String code, String text) {
        this.status = status;
        this.code = code;
        this.text = text;
    }

    public int status() {
        return status;
    }

    public String code() {
        return code;
    }

    public String text() {
        return text;
    }

    public Failure failure() {
        return new Failure(this, text, 0);
    }

    public ServiceException exception() {
        return exception(text);
    }

    /** This error's status and code, with a text that says more than the stock one. */
    public ServiceException exception(String message) {
        return new ServiceException(new Failure(this, message, 0));
    }
}
